<?xml version="1.0"?>
<!-- Seeds become spores, which feed, split and starve. Green ones are about to split, and grey
     ones to go. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>1.15</speed>
          <bulletRef label="seed"/>
        </fire>
        <repeat>
          <times>9 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (10 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="seed"/>
            </fire>
          </action>
        </repeat>
        <wait>40</wait>
      </action>
    </repeat>
  </action>
  <bullet label="seed"><!-- cachestorm shape="ring" color="orange" size="5" tag="1" --></bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>85</wait>
        <fire>
          <direction type="aim">-14</direction>
          <speed>2.4</speed>
          <bulletRef label="aimed"/>
        </fire>
        <repeat>
          <times>2</times>
          <action>
            <fire>
              <direction type="sequence">14</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="aimed"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm laser="straight" color="magenta" size="4" warning="60" lasts="15" --></bullet>
</bulletml>
