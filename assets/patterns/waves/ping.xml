<?xml version="1.0"?>
<!-- Aimed shots, and then a pair to either side, which come sooner on higher ranks. -->
<bulletml type="vertical">
  <action label="top">
    <wait>20 + 40 * $rand</wait>
    <repeat>
      <times>1 + 2 * $rank + $rand</times>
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

  <action label="topFlanks">
    <wait>100 - 72 * $rank</wait>
    <repeat>
      <times>1 + 2 * $rank</times>
      <action>
        <fire>
          <direction type="aim">-28</direction>
          <speed>1.6 + 0.6 * $rank</speed>
          <bulletRef label="shot"/>
        </fire>
        <fire>
          <direction type="aim">28</direction>
          <speed>1.6 + 0.6 * $rank</speed>
          <bulletRef label="shot"/>
        </fire>
        <wait>24</wait>
      </action>
    </repeat>
  </action>

  <bullet label="shot"><!-- cachestorm shape="orb" color="pink" size="5" --></bullet>
</bulletml>
