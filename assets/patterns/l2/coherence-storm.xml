<?xml version="1.0"?>
<!-- Each twin holds one wall of a corridor, and the corridor swings. Stay inside it while the
     snoops come down. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="swing"><param>176</param><param>1</param></actionRef>
        <actionRef label="swing"><param>194</param><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="swing">
    <fire>
      <direction type="absolute">$1</direction>
      <speed>3.2</speed>
      <bulletRef label="wall"/>
    </fire>
    <repeat>
      <times>40</times>
      <action>
        <wait>3</wait>
        <fire>
          <direction type="sequence">$2 * 0.45</direction>
          <speed>3.2</speed>
          <bulletRef label="wall"/>
        </fire>
      </action>
    </repeat>
    <wait>3</wait>
  </action>
  <action label="topOutside">
    <repeat>
      <times>9999</times>
      <action>
        <wait>12 - 6 * $rank</wait>
        <fire>
          <direction type="absolute">211</direction>
          <speed>2 + 0.4 * $rand</speed>
          <bulletRef label="flood"/>
        </fire>
        <repeat>
          <times>5</times>
          <action>
            <fire>
              <direction type="sequence">22</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="flood"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <action label="topSnoop">
    <repeat>
      <times>9999</times>
      <action>
        <wait>70 - 36 * $rank</wait>
        <fire>
          <direction type="aim">-4.5 * (2 + 8 * $rank)</direction>
          <speed>1.6</speed>
          <bulletRef label="snoop"/>
        </fire>
        <repeat>
          <times>2 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">9</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="snoop"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="wall"><!-- cachestorm shape="rice" color="cyan" size="7" --></bullet>
  <bullet label="flood">
    <!-- cachestorm shape="drop" color="green" size="5" -->
    <action>
      <accel><vertical>1.6</vertical><term>120</term></accel>
    </action>
  </bullet>
  <bullet label="snoop"><!-- cachestorm shape="star" color="orange" size="6" --></bullet>
</bulletml>
