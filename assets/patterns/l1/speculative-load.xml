<?xml version="1.0"?>
<!-- Loads fan out, hang, and then all dart at where the ship is heading. Move, and change your
     mind. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="load"><param>1</param></actionRef>
        <actionRef label="load"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="load">
    <fire>
      <direction type="absolute">$1 * 100</direction>
      <speed>4.5</speed>
      <bulletRef label="load"/>
    </fire>
    <repeat>
      <times>19 + 32 * $rank</times>
      <action>
        <wait>1</wait>
        <fire>
          <direction type="sequence">$1 * -360 / (20 + 32 * $rank)</direction>
          <speed>4.5</speed>
          <bulletRef label="load"/>
        </fire>
      </action>
    </repeat>
    <wait>20</wait>
    <fire>
      <direction type="absolute">360 * $rand</direction>
      <speed>1.1</speed>
      <bulletRef label="miss"/>
    </fire>
    <repeat>
      <times>23 + 24 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (24 + 24 * $rank)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="miss"/>
        </fire>
      </action>
    </repeat>
    <wait>70 - 32 * $rank</wait>
  </action>
  <bullet label="load">
    <!-- cachestorm shape="arrow" color="yellow" size="6" -->
    <action>
      <changeSpeed><speed>0</speed><term>50</term></changeSpeed>
      <wait>60</wait>
      <changeDirection><direction type="aim">0</direction><term>10</term></changeDirection>
      <wait>16</wait>
      <changeSpeed><speed>2.3 + 0.8 * $rank</speed><term>30</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="miss"><!-- cachestorm shape="orb" color="blue" size="5" --></bullet>
</bulletml>
