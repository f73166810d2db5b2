<?xml version="1.0"?>
<!-- Fragments rain evenly. At tick 270 of each 420 they slide together into columns, which
     drop. Work out where the gap will open. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>58</times>
          <action>
            <repeat>
              <times>13 + 16 * $rank</times>
              <action>
                <fire>
                  <direction type="absolute">90</direction>
                  <speed>-8 + 16 * $rand</speed>
                  <bulletRef label="loader"/>
                </fire>
              </action>
            </repeat>
            <wait>4</wait>
          </action>
        </repeat>
        <wait>188</wait>
      </action>
    </repeat>
  </action>
  <bullet label="loader">
    <!-- cachestorm shape="diamond" color="white" size="3" -->
    <action>
      <wait>29</wait>
      <fire>
        <direction type="absolute">180</direction>
        <speed>0.5 + 1.3 * $rand</speed>
        <bulletRef label="fragment"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="fragment"><!-- cachestorm shape="square" color="green" size="4" tag="1" --></bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>70</wait>
        <fire><direction type="aim">0</direction><speed>1.7</speed><bulletRef label="aimed"/></fire>
        <repeat>
          <times>23 + 32 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (24 + 32 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="aimed"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="arrow" color="pink" size="6" --></bullet>
</bulletml>
