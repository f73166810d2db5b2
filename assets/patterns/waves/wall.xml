<?xml version="1.0"?>
<!-- Broad, close-set arcs to go around. -->
<bulletml type="vertical">
  <action label="top">
    <wait>55</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">-2 * (8 + 16 * $rank)</direction>
          <speed>1.7 + 0.6 * $rank</speed>
          <bulletRef label="brick"/>
        </fire>
        <repeat>
          <times>8 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">4</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="brick"/>
            </fire>
          </action>
        </repeat>
        <wait>12</wait>
        <fire>
          <direction type="aim">-2 * (7 + 16 * $rank)</direction>
          <speed>1.7 + 0.6 * $rank</speed>
          <bulletRef label="brick"/>
        </fire>
        <repeat>
          <times>7 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">4</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="brick"/>
            </fire>
          </action>
        </repeat>
        <wait>100</wait>
      </action>
    </repeat>
  </action>
  <bullet label="brick"><!-- cachestorm shape="ring" color="red" size="4.5" --></bullet>
</bulletml>
