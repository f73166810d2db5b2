<?xml version="1.0"?>
<!-- The heap fills in two spirals, while lasers cut what is left of it into slices. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="sequence">7.3</direction>
          <speed>1.15</speed>
          <bulletRef label="page"/>
        </fire>
        <repeat>
          <times>5 + 8 * $rank - 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (5 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="page"/>
            </fire>
          </action>
        </repeat>
        <wait>9</wait>
      </action>
    </repeat>
  </action>

  <action label="topBack">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="sequence">-11.1</direction>
          <speed>1.5</speed>
          <bulletRef label="line"/>
        </fire>
        <repeat>
          <times>4 + 8 * $rank - 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (4 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="line"/>
            </fire>
          </action>
        </repeat>
        <wait>13</wait>
      </action>
    </repeat>
  </action>

  <action label="topSlices">
    <repeat>
      <times>9999</times>
      <action>
        <wait>170</wait>
        <fire>
          <direction type="aim">0</direction>
          <bulletRef label="slice"/>
        </fire>
        <repeat>
          <times>13</times>
          <action>
            <fire>
              <direction type="sequence">360 / 14</direction>
              <bulletRef label="slice"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>

  <bullet label="page"><!-- cachestorm shape="square" color="yellow" size="4.5" --></bullet>

  <bullet label="line"><!-- cachestorm shape="rice" color="green" size="5.5" --></bullet>

  <bullet label="slice"><!-- cachestorm laser="straight" color="red" size="6" warning="70" lasts="30" --></bullet>
</bulletml>
