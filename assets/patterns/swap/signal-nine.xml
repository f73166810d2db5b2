<?xml version="1.0"?>
<!-- Fast bars make nine lanes, with the ship in the middle one, while a slow haze drifts in.
     Hold still for the cage, then step aside from the kill. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <wait>50</wait>
        <actionRef label="cage"/>
        <wait>34</wait>
        <fire>
          <direction type="aim">0</direction>
          <bulletRef label="kill"/>
        </fire>
        <wait>40</wait>
      </action>
    </repeat>
  </action>
  <action label="cage">
    <fire><direction type="aim">-45</direction><speed>4</speed><bulletRef label="bar"/></fire>
    <repeat>
      <times>9</times>
      <action>
        <fire>
          <direction type="sequence">10</direction>
          <speed>4</speed>
          <bulletRef label="bar"/>
        </fire>
      </action>
    </repeat>
    <repeat>
      <times>11</times>
      <action>
        <wait>3</wait>
        <fire>
          <direction type="sequence">-90</direction>
          <speed>4</speed>
          <bulletRef label="bar"/>
        </fire>
        <repeat>
          <times>9</times>
          <action>
            <fire>
              <direction type="sequence">10</direction>
              <speed>4</speed>
              <bulletRef label="bar"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <action label="topHaze">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="sequence">16.3 + 2 * $rand</direction>
          <speed>0.95</speed>
          <bulletRef label="haze"/>
        </fire>
        <repeat>
          <times>4 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (5 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="haze"/>
            </fire>
          </action>
        </repeat>
        <wait>8</wait>
      </action>
    </repeat>
  </action>
  <bullet label="bar"><!-- cachestorm shape="needle" color="red" size="10" --></bullet>
  <bullet label="kill"><!-- cachestorm laser="straight" color="white" size="6" warning="55" lasts="20" --></bullet>
  <bullet label="haze"><!-- cachestorm shape="orb" color="violet" size="4" --></bullet>
</bulletml>
