<?xml version="1.0"?>
<!-- Dashes fall at a fixed stride, which shifts by a third with each pass. Step from lane to
     lane. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="pass"><param>0</param></actionRef>
        <actionRef label="pass"><param>1</param></actionRef>
        <actionRef label="pass"><param>2</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="pass">
    <fire>
      <direction type="absolute">90</direction>
      <speed>-8.4 + $1 * (2 - $rank) / 3</speed>
      <bulletRef label="head"/>
    </fire>
    <repeat>
      <times>8 + 9 * $rank</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed type="sequence">2 - $rank</speed>
          <bulletRef label="head"/>
        </fire>
      </action>
    </repeat>
    <wait>62 - 12 * $rank</wait>
  </action>
  <bullet label="head">
    <!-- cachestorm shape="square" color="white" size="6" -->
    <action>
      <wait>29</wait>
      <changeSpeed><speed>0</speed><term>1</term></changeSpeed>
      <wait>8</wait>
      <repeat>
        <times>9</times>
        <action>
          <fire>
            <direction type="absolute">180</direction>
            <speed>2.1 + 0.6 * $rank</speed>
            <bulletRef label="dash"/>
          </fire>
          <wait>5</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="dash"><!-- cachestorm shape="rice" color="pink" size="6" --></bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>100</wait>
        <fire><direction type="aim">0</direction><speed>2</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="orb" color="yellow" size="8" --></bullet>
</bulletml>
