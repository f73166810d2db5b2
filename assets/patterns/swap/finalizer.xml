<?xml version="1.0"?>
<!-- Arms fly out, are called back through the collector, and leave for good on the far side.
     Everything at once, but slowly. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="galaxy"><param>1</param></actionRef>
        <actionRef label="galaxy"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="galaxy">
    <repeat>
      <times>24</times>
      <action>
        <fire>
          <direction type="sequence">$1 * 4.7</direction>
          <speed>3.2</speed>
          <bulletRef label="gold"><param>$1</param></bulletRef>
        </fire>
        <repeat>
          <times>5 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (6 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="gold"><param>$1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>3</wait>
        <fire>
          <direction type="sequence">$1 * 4.7</direction>
          <speed>2.4</speed>
          <bulletRef label="rose"><param>$1</param></bulletRef>
        </fire>
        <repeat>
          <times>5 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (6 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="rose"><param>$1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>3</wait>
      </action>
    </repeat>
    <fire><direction type="aim">0</direction><speed>1.5</speed><bulletRef label="halo"/></fire>
    <repeat>
      <times>39 + 48 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (40 + 48 * $rank)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="halo"/>
        </fire>
      </action>
    </repeat>
    <wait>14</wait>
  </action>
  <bullet label="gold">
    <!-- cachestorm shape="diamond" color="yellow" size="5" -->
    <action>
      <actionRef label="recall"><param>$1 * 0.5</param></actionRef>
    </action>
  </bullet>
  <bullet label="rose">
    <!-- cachestorm shape="rice" color="magenta" size="5" -->
    <action>
      <actionRef label="recall"><param>$1 * -0.3</param></actionRef>
    </action>
  </bullet>
  <action label="recall">
    <changeSpeed><speed>0</speed><term>90</term></changeSpeed>
    <wait>90</wait>
    <changeDirection><direction type="sequence">$1</direction><term>80</term></changeDirection>
    <changeSpeed><speed>-1.3 - 0.3 * $rank</speed><term>60</term></changeSpeed>
  </action>
  <bullet label="halo"><!-- cachestorm shape="ring" color="white" size="7" --></bullet>
</bulletml>
