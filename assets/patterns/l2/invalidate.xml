<?xml version="1.0"?>
<!-- Fans thrown at the far wall come back as the other side's. Watch the walls, not the twins. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">98 + 8 * $rand</direction>
          <speed>2.3</speed>
          <bulletRef label="copy"/>
        </fire>
        <repeat>
          <times>10 + 16 * $rank</times>
          <action>
            <wait>2</wait>
            <fire>
              <direction type="sequence">52 / (10 + 16 * $rank)</direction>
              <speed>2.3</speed>
              <bulletRef label="copy"/>
            </fire>
            <fire>
              <direction type="sequence">0</direction>
              <speed>2.15</speed>
              <bulletRef label="copy"/>
            </fire>
            <fire>
              <direction type="sequence">0</direction>
              <speed>2</speed>
              <bulletRef label="copy"/>
            </fire>
          </action>
        </repeat>
        <wait>76 - 32 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="copy"><!-- cachestorm shape="arrow" color="green" size="5.5" tag="1" --></bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>130</wait>
        <fire><direction type="aim">0</direction><speed>2</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm laser="straight" color="red" size="5" warning="60" lasts="20" --></bullet>
</bulletml>
