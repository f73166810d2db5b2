<?xml version="1.0"?>
<!-- Each twin holds one wall of a corridor that widens and narrows. Stay inside it while the
     snoops come down. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="swing"><param>179</param><param>1</param></actionRef>
        <actionRef label="swing"><param>199</param><param>-1</param></actionRef>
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
          <direction type="sequence">$2 * 0.5</direction>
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
        <fire>
          <direction type="absolute">205 + 8 * $rand</direction>
          <speed>2.2</speed>
          <bulletRef label="flood"/>
        </fire>
        <repeat>
          <times>7</times>
          <action>
            <fire>
              <direction type="sequence">17</direction>
              <speed>2.2</speed>
              <bulletRef label="flood"/>
            </fire>
          </action>
        </repeat>
        <wait>12 - 6 * $rank</wait>
      </action>
    </repeat>
  </action>
  <action label="topSnoop">
    <repeat>
      <times>9999</times>
      <action>
        <wait>80 - 40 * $rank</wait>
        <fire><direction type="aim">0</direction><speed>1.6</speed><bulletRef label="snoop"/></fire>
        <fire><direction type="aim">8</direction><speed>1.5</speed><bulletRef label="snoop"/></fire>
        <fire>
          <direction type="aim">-8</direction>
          <speed>1.5</speed>
          <bulletRef label="snoop"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="wall"><!-- cachestorm shape="orb" color="cyan" size="7" --></bullet>
  <bullet label="flood">
    <!-- cachestorm shape="drop" color="green" size="5" -->
    <action>
      <accel><vertical>1.2</vertical><term>120</term></accel>
    </action>
  </bullet>
  <bullet label="snoop"><!-- cachestorm shape="star" color="orange" size="6" --></bullet>
</bulletml>
