<?xml version="1.0"?>
<!-- The heap fills the field. At tick 270 of each 420, one bullet in five is marked, the rest
     are freed, and the marked are thrown. Keep moving one way. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>26</times>
          <action>
            <actionRef label="allocate"/>
            <wait>10</wait>
          </action>
        </repeat>
        <wait>160</wait>
      </action>
    </repeat>
  </action>
  <action label="allocate">
    <fire>
      <direction type="absolute">360 * $rand</direction>
      <speed>1.2 + 0.7 * $rand</speed>
      <bulletRef label="object"/>
    </fire>
    <repeat>
      <times>39 + 48 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (40 + 48 * $rank)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="object"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="object"><!-- cachestorm shape="square" color="grey" size="4.5" tag="1" --></bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>105</wait>
        <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="drop" color="white" size="8" --></bullet>
</bulletml>
