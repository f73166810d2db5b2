<?xml version="1.0"?>
<!-- An aimed laser, and a ring to hem in the step aside. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <wait>60</wait>
        <fire>
          <direction type="aim">0</direction>
          <bulletRef label="lance"/>
        </fire>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>1.4</speed>
          <bulletRef label="shot"/>
        </fire>
        <repeat>
          <times>10 + 16 * $rank - 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (10 + 16 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="shot"/>
            </fire>
          </action>
        </repeat>
        <wait>80 - 24 * $rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="lance"><!-- cachestorm laser="straight" color="red" size="5" lasts="25" --></bullet>

  <bullet label="shot"><!-- cachestorm shape="orb" color="violet" size="5" --></bullet>
</bulletml>
