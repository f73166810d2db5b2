<?xml version="1.0"?>
<!-- Drops that gather speed as they fall. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <wait>34 - 18 * $rank + 10 * $rand</wait>
        <fire>
          <direction type="absolute">170 + 20 * $rand</direction>
          <speed>0.6</speed>
          <bulletRef label="drop"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="drop">
    <!-- cachestorm shape="drop" color="green" size="5" -->
    <action>
      <changeSpeed><speed>2.2 + $rank</speed><term>90</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
