<?xml version="1.0"?>
<!-- An aimed line that stretches as it flies. -->
<bulletml type="vertical">
  <action label="top">
    <wait>50</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.8</speed><bulletRef label="shot"/></fire>
        <repeat>
          <times>3 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">0</direction>
              <speed type="sequence">0.25</speed>
              <bulletRef label="shot"/>
            </fire>
          </action>
        </repeat>
        <wait>85</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><!-- cachestorm shape="arrow" color="yellow" size="5.5" --></bullet>
</bulletml>
