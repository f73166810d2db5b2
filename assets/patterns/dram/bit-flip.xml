<?xml version="1.0"?>
<!-- Two hammers run down the walls and fire rows across the field. Dodge up and down. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed>7.9</speed>
          <bulletRef label="hammer"><param>270</param></bulletRef>
        </fire>
        <wait>90</wait>
        <fire>
          <direction type="absolute">270</direction>
          <speed>7.9</speed>
          <bulletRef label="hammer"><param>90</param></bulletRef>
        </fire>
        <wait>90</wait>
      </action>
    </repeat>
  </action>
  <bullet label="hammer">
    <!-- cachestorm shape="cross" color="white" size="9" -->
    <action>
      <wait>29</wait>
      <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
      <changeSpeed><speed>3</speed><term>1</term></changeSpeed>
      <wait>1 + 14 * $rand</wait>
      <repeat>
        <times>9 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="absolute">$1</direction>
            <speed>1</speed>
            <bulletRef label="bit"/>
          </fire>
          <repeat>
            <times>6</times>
            <action>
              <fire>
                <direction type="sequence">0</direction>
                <speed type="sequence">0.04</speed>
                <bulletRef label="bit"/>
              </fire>
            </action>
          </repeat>
          <wait>19 - 8 * $rank</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="bit"><!-- cachestorm shape="square" color="yellow" size="4.5" --></bullet>
  <action label="topRefresh">
    <repeat>
      <times>9999</times>
      <action>
        <wait>50</wait>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.5</speed>
          <bulletRef label="refresh"/>
        </fire>
        <repeat>
          <times>23 + 40 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (24 + 40 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="refresh"/>
            </fire>
          </action>
        </repeat>
        <wait>20</wait>
      </action>
    </repeat>
  </action>
  <bullet label="refresh"><!-- cachestorm shape="orb" color="red" size="5" --></bullet>
</bulletml>
