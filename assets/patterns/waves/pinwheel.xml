<?xml version="1.0"?>
<!-- Four arms, turning. -->
<bulletml type="vertical">
  <action label="top">
    <wait>50</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="sequence">13</direction>
          <speed>1.6 + 0.6 * $rank</speed>
          <bulletRef label="shot"/>
        </fire>
        <repeat>
          <times>3</times>
          <action>
            <fire>
              <direction type="sequence">90</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="shot"/>
            </fire>
          </action>
        </repeat>
        <wait>10 - 6 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><!-- cachestorm shape="diamond" color="violet" size="5" --></bullet>
</bulletml>
