<?xml version="1.0"?>
<!-- Whole lines come down, each with one word missing. The gap walks to and fro. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="line"><param>20 + 3 * $rand</param></actionRef>
        <actionRef label="line"><param>25 + 3 * $rand</param></actionRef>
        <actionRef label="line"><param>19 + 3 * $rand</param></actionRef>
        <actionRef label="line"><param>13 + 3 * $rand</param></actionRef>
        <actionRef label="line"><param>7 + 3 * $rand</param></actionRef>
        <actionRef label="line"><param>12 + 3 * $rand</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="line">
    <fire>
      <direction type="absolute">90</direction>
      <speed>-8</speed>
      <bulletRef label="word"/>
    </fire>
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed type="sequence">0.36</speed>
          <bulletRef label="word"/>
        </fire>
      </action>
    </repeat>
    <fire>
      <direction type="absolute">90</direction>
      <speed type="sequence">2.6 - 1.2 * $rank</speed>
      <bulletRef label="word"/>
    </fire>
    <repeat>
      <times>41 - $1</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed type="sequence">0.36</speed>
          <bulletRef label="word"/>
        </fire>
      </action>
    </repeat>
    <wait>84 - 36 * $rank</wait>
  </action>
  <bullet label="word">
    <!-- cachestorm shape="square" color="blue" size="5.5" -->
    <action>
      <wait>29</wait>
      <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
      <changeSpeed><speed>1.5 + 0.4 * $rank</speed><term>1</term></changeSpeed>
    </action>
  </bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>95</wait>
        <fire>
          <direction type="aim">-14</direction>
          <speed>1.9</speed>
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
  <bullet label="aimed"><!-- cachestorm shape="star" color="pink" size="6" --></bullet>
</bulletml>
