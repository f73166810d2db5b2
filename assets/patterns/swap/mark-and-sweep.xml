<?xml version="1.0"?>
<!-- The heap grows in square blocks. At tick 270 of each 420, one bullet in five is marked,
     the rest are freed, and the marked are thrown. Keep moving one way. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>8 + 8 * $rank</times>
          <action>
            <actionRef label="block"><param>1.1</param></actionRef>
            <actionRef label="block"><param>0.6 + 0.4 * $rand</param></actionRef>
            <wait>260 / (8 + 8 * $rank)</wait>
          </action>
        </repeat>
        <wait>160 + 260 % (8 + 8 * $rank)</wait>
      </action>
    </repeat>
  </action>
  <action label="block">
    <fire>
      <direction type="sequence">2</direction>
      <speed>$1 * 1.41</speed>
      <bulletRef label="corner"/>
    </fire>
    <repeat>
      <times>4</times>
      <action>
        <actionRef label="side"><param>$1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="side">
    <!-- Each speed is in proportion to the distance to the side of a square. -->
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.29</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.19</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.12</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.07</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.04</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.01</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.00</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.00</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.01</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.04</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.07</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.12</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.19</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.29</speed>
      <bulletRef label="object"/>
    </fire>
    <fire>
      <direction type="sequence">6</direction>
      <speed>$1 * 1.41</speed>
      <bulletRef label="corner"/>
    </fire>
  </action>
  <bullet label="object"><!-- cachestorm shape="square" color="violet" size="4.5" tag="1" --></bullet>
  <bullet label="corner"><!-- cachestorm shape="square" color="white" size="5.5" tag="1" --></bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>105 - 50 * $rank</wait>
        <fire>
          <direction type="aim">-6.5 * (0 + 16 * $rank)</direction>
          <speed>2.2</speed>
          <bulletRef label="aimed"/>
        </fire>
        <repeat>
          <times>0 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">13</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="aimed"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="drop" color="cyan" size="7" --></bullet>
</bulletml>
