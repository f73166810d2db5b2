<?xml version="1.0"?>
<!-- Streams aimed at where the ship is heading, through slow rings. Turn back once a stream
     has set out. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>3 + $rank</speed>
          <bulletRef label="fetch"/>
        </fire>
        <repeat>
          <times>9 + 8 * $rank</times>
          <action>
            <wait>3</wait>
            <fire>
              <direction type="sequence">0</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="fetch"/>
            </fire>
          </action>
        </repeat>
        <wait>26 - 12 * $rank</wait>
      </action>
    </repeat>
  </action>
  <action label="topRings">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>1.3</speed>
          <bulletRef label="line"/>
        </fire>
        <repeat>
          <times>23 + 32 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (24 + 32 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="line"/>
            </fire>
          </action>
        </repeat>
        <wait>55</wait>
      </action>
    </repeat>
  </action>
  <action label="topLaser">
    <repeat>
      <times>9999</times>
      <action>
        <wait>210 - 64 * $rank</wait>
        <fire>
          <direction type="aim">0</direction>
          <bulletRef label="ahead"/>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="ahead"><!-- cachestorm laser="straight" color="red" size="5" warning="60" lasts="25" --></bullet>
  <bullet label="fetch"><!-- cachestorm shape="arrow" color="orange" size="6.5" --></bullet>
  <bullet label="line"><!-- cachestorm shape="ring" color="blue" size="6" --></bullet>
</bulletml>
