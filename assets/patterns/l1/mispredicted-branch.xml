<?xml version="1.0"?>
<!-- Each stem branches twice, and its trail follows it down. The fork looks safe, until the
     branch not taken comes through it. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>5</times>
          <action>
            <fire>
              <direction type="aim">-19 * (2 + 8 * $rank)</direction>
              <speed>2.4</speed>
              <bulletRef label="stem"/>
            </fire>
            <repeat>
              <times>2 + 8 * $rank</times>
              <action>
                <fire>
                  <direction type="sequence">38</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="stem"/>
                </fire>
              </action>
            </repeat>
            <wait>5</wait>
          </action>
        </repeat>
        <wait>30</wait>
        <repeat>
          <times>4</times>
          <action>
            <fire>
              <direction type="aim">0</direction>
              <speed>2.8 + $rank</speed>
              <bulletRef label="taken"/>
            </fire>
            <wait>5</wait>
          </action>
        </repeat>
        <wait>26 - 24 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="stem">
    <!-- cachestorm shape="diamond" color="yellow" size="7" -->
    <action>
      <wait>40</wait>
      <fire>
        <direction type="relative">-24</direction>
        <speed>2.2</speed>
        <bulletRef label="branch"/>
      </fire>
      <fire>
        <direction type="relative">24</direction>
        <speed>2.2</speed>
        <bulletRef label="branch"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="branch">
    <!-- cachestorm shape="diamond" color="lime" size="6" -->
    <action>
      <wait>36</wait>
      <fire>
        <direction type="relative">-14</direction>
        <speed>1.9</speed>
        <bulletRef label="leaf"/>
      </fire>
      <fire>
        <direction type="relative">14</direction>
        <speed>1.9</speed>
        <bulletRef label="leaf"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="leaf"><!-- cachestorm shape="rice" color="green" size="5" --></bullet>
  <bullet label="taken"><!-- cachestorm shape="arrow" color="red" size="6.5" --></bullet>
</bulletml>
