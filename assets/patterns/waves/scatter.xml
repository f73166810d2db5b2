<?xml version="1.0"?>
<!-- A loose spray. -->
<bulletml type="vertical">
  <action label="top">
    <wait>30</wait>
    <repeat>
      <times>3</times>
      <action>
        <repeat>
          <times>5 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="aim">120 * $rand - 60</direction>
              <speed>1.2 + 1.2 * $rand</speed>
              <bulletRef label="shot"/>
            </fire>
          </action>
        </repeat>
        <wait>60</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><!-- cachestorm shape="star" color="red" size="5" --></bullet>
</bulletml>
