<?xml version="1.0"?>
<!-- Children fall in slanting rows and die below the field, but nobody reaps them, and they
     rise. Watch both ways. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="brood"><param>1</param></actionRef>
        <actionRef label="brood"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="brood">
    <fire>
      <direction type="absolute">90 * $1</direction>
      <speed>-8 + $rand</speed>
      <bulletRef label="parent"/>
    </fire>
    <repeat>
      <times>9 + 8 * $rank</times>
      <action>
        <wait>7.5 - 2 * $rank</wait>
        <fire>
          <direction type="absolute">90 * $1</direction>
          <speed type="sequence">15.5 / (9 + 8 * $rank)</speed>
          <bulletRef label="parent"/>
        </fire>
      </action>
    </repeat>
    <wait>12</wait>
  </action>
  <bullet label="parent">
    <!-- cachestorm shape="ring" color="white" size="6" -->
    <action>
      <wait>29</wait>
      <changeSpeed><speed>0</speed><term>1</term></changeSpeed>
      <repeat>
        <times>4</times>
        <action>
          <fire>
            <direction type="absolute">180</direction>
            <speed>2.5</speed>
            <bulletRef label="child"/>
          </fire>
          <wait>4</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="child">
    <!-- cachestorm shape="drop" color="yellow" size="5" -->
    <action>
      <wait>201</wait>
      <fire>
        <direction type="absolute">0</direction>
        <speed>0.85</speed>
        <bulletRef label="zombie"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="zombie"><!-- cachestorm shape="cross" color="green" size="6" --></bullet>
  <action label="topSignal">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.4</speed>
          <bulletRef label="signal"/>
        </fire>
        <repeat>
          <times>29 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (30 + 16 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="signal"/>
            </fire>
          </action>
        </repeat>
        <wait>80</wait>
      </action>
    </repeat>
  </action>
  <bullet label="signal"><!-- cachestorm shape="rice" color="red" size="5" --></bullet>
</bulletml>
