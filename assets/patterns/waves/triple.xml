<?xml version="1.0"?>
<!-- Three ways, twice. -->
<bulletml type="vertical">
  <action label="top">
    <wait>25 + 20 * $rand</wait>
    <repeat>
      <times>2</times>
      <action>
        <fire>
          <direction type="aim">-8 * (2 + 8 * $rank)</direction>
          <speed>1.8 + $rank</speed>
          <bulletRef label="shot"/>
        </fire>
        <repeat>
          <times>2 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">16</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="shot"/>
            </fire>
          </action>
        </repeat>
        <wait>70</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><!-- cachestorm shape="rice" color="orange" size="5" --></bullet>
</bulletml>
