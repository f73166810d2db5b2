<?xml version="1.0"?>
<!-- Slow rings. -->
<bulletml type="vertical">
  <action label="top">
    <wait>45</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.4 + 0.6 * $rank</speed>
          <bulletRef label="shot"/>
        </fire>
        <repeat>
          <times>15 + 24 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (16 + 24 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="shot"/>
            </fire>
          </action>
        </repeat>
        <wait>65</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><!-- cachestorm shape="ring" color="blue" size="6" --></bullet>
</bulletml>
