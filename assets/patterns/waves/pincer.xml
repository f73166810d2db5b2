<?xml version="1.0"?>
<!-- Pairs that fly wide, and then close in. -->
<bulletml type="vertical">
  <action label="top">
    <wait>40</wait>
    <repeat>
      <times>3</times>
      <action>
        <repeat>
          <times>2 + 4 * $rank</times>
          <action>
            <fire><direction type="aim">70</direction><speed>2.5</speed><bulletRef label="claw"/></fire>
            <fire>
              <direction type="aim">-70</direction>
              <speed>2.5</speed>
              <bulletRef label="claw"/>
            </fire>
            <wait>7</wait>
          </action>
        </repeat>
        <wait>70</wait>
      </action>
    </repeat>
  </action>
  <bullet label="claw">
    <!-- cachestorm shape="arrow" color="magenta" size="5.5" -->
    <action>
      <changeSpeed><speed>0.4</speed><term>30</term></changeSpeed>
      <wait>30</wait>
      <changeDirection><direction type="aim">0</direction><term>8</term></changeDirection>
      <changeSpeed><speed>2.2 + $rank</speed><term>40</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
