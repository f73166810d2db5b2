<?xml version="1.0"?>
<!-- One aimed shot, and more on higher ranks. -->
<bulletml type="vertical">
  <action label="top">
    <wait>20 + 40 * $rand</wait>
    <repeat>
      <times>1 + 3 * $rank</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>2 + $rank</speed>
          <bulletRef label="shot"/>
        </fire>
        <wait>30</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><!-- cachestorm shape="orb" color="pink" size="5" --></bullet>
</bulletml>
