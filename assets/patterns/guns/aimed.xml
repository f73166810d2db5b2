<?xml version="1.0"?>
<!-- A limb's gun: a short aimed burst. -->
<bulletml type="vertical">
  <action label="top">
    <wait>10 + 60 * $rand</wait>
    <repeat>
      <times>2 + 2 * $rank</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>2 + 0.6 * $rank</speed>
          <bulletRef label="shot"/>
        </fire>
        <wait>7</wait>
      </action>
    </repeat>
    <wait>110</wait>
  </action>

  <bullet label="shot"><!-- cachestorm shape="diamond" color="orange" size="5" --></bullet>
</bulletml>
