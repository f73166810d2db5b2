<?xml version="1.0"?>
<!-- Children fall to the bottom and die, but nobody reaps them, and they rise. Watch both
     ways. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed>-8 + 16 * $rand</speed>
          <bulletRef label="child"/>
        </fire>
        <wait>3 - 2 * $rank</wait>
      </action>
    </repeat>
  </action>
  <action label="topParent">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.25</speed>
          <bulletRef label="signal"/>
        </fire>
        <repeat>
          <times>39 + 48 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (40 + 48 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="signal"/>
            </fire>
          </action>
        </repeat>
        <wait>60</wait>
      </action>
    </repeat>
  </action>
  <bullet label="child">
    <!-- cachestorm shape="drop" color="yellow" size="5" -->
    <action>
      <wait>29</wait>
      <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
      <changeSpeed><speed>2.5</speed><term>1</term></changeSpeed>
      <wait>186</wait>
      <fire>
        <direction type="absolute">12 * $rand - 6</direction>
        <speed>0.9</speed>
        <bulletRef label="zombie"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="zombie"><!-- cachestorm shape="cross" color="green" size="6" --></bullet>
  <bullet label="signal"><!-- cachestorm shape="rice" color="red" size="4.5" --></bullet>
</bulletml>
