<?xml version="1.0"?>
<!-- Each aimed shot branches twice. The middle looks safe, until the branch not taken comes
     down it. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">-21 * (2 + 8 * $rank)</direction>
          <speed>2.6</speed>
          <bulletRef label="stem"/>
        </fire>
        <repeat>
          <times>2 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">42</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="stem"/>
            </fire>
          </action>
        </repeat>
        <wait>45</wait>
        <repeat>
          <times>3</times>
          <action>
            <fire>
              <direction type="aim">0</direction>
              <speed>3 + $rank</speed>
              <bulletRef label="taken"/>
            </fire>
            <wait>5</wait>
          </action>
        </repeat>
        <wait>30</wait>
      </action>
    </repeat>
  </action>
  <bullet label="stem">
    <!-- cachestorm shape="diamond" color="yellow" size="9" -->
    <action>
      <wait>30</wait>
      <fire>
        <direction type="relative">-20</direction>
        <speed>2.2</speed>
        <bulletRef label="branch"/>
      </fire>
      <fire>
        <direction type="relative">20</direction>
        <speed>2.2</speed>
        <bulletRef label="branch"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="branch">
    <!-- cachestorm shape="diamond" color="lime" size="7" -->
    <action>
      <wait>30</wait>
      <fire>
        <direction type="relative">-11</direction>
        <speed>1.7</speed>
        <bulletRef label="leaf"/>
      </fire>
      <repeat>
        <times>2</times>
        <action>
          <fire>
            <direction type="sequence">0</direction>
            <speed type="sequence">0.2</speed>
            <bulletRef label="leaf"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">11</direction>
        <speed>1.7</speed>
        <bulletRef label="leaf"/>
      </fire>
      <repeat>
        <times>2</times>
        <action>
          <fire>
            <direction type="sequence">0</direction>
            <speed type="sequence">0.2</speed>
            <bulletRef label="leaf"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="leaf"><!-- cachestorm shape="rice" color="green" size="5" --></bullet>
  <bullet label="taken"><!-- cachestorm shape="needle" color="white" size="9" --></bullet>
</bulletml>
