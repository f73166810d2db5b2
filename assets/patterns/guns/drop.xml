<?xml version="1.0"?>
<!-- A limb's gun: drops that fall where it hangs. -->
<bulletml type="vertical">
  <action label="top">
    <wait>10 + 60 * $rand</wait>
    <repeat>
      <times>2 + 2 * $rank</times>
      <action>
        <fire>
          <direction type="absolute">170 + 20 * $rand</direction>
          <speed>1.5</speed>
          <bulletRef label="shot"/>
        </fire>
        <wait>12</wait>
      </action>
    </repeat>
    <wait>90</wait>
  </action>

  <bullet label="shot"><!-- cachestorm shape="drop" color="orange" size="5" --></bullet>
</bulletml>
