<?xml version="1.0"?>
<!-- Two mirrored spirals write over each other, and make a lattice that slides. Ride one cell
     of it. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="sequence">5.5</direction>
          <speed>1.55 + 0.4 * $rank</speed>
          <bulletRef label="write"/>
        </fire>
        <repeat>
          <times>6 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (7 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="write"/>
            </fire>
          </action>
        </repeat>
        <wait>10</wait>
      </action>
    </repeat>
  </action>
  <action label="topEcho">
    <repeat>
      <times>9999</times>
      <action>
        <wait>45</wait>
        <fire><direction type="aim">0</direction><speed>2.1</speed><bulletRef label="stale"/></fire>
        <repeat>
          <times>7 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (8 + 16 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="stale"/>
            </fire>
          </action>
        </repeat>
        <wait>45</wait>
      </action>
    </repeat>
  </action>
  <bullet label="write"><!-- cachestorm shape="diamond" color="green" size="5.5" --></bullet>
  <bullet label="stale"><!-- cachestorm shape="ring" color="yellow" size="8" --></bullet>
</bulletml>
