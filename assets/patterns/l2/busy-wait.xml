<?xml version="1.0"?>
<!-- Solid spokes turn one way and then the other. Keep pace between two, or slip through as
     they reverse. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="spin"><param>1</param></actionRef>
        <actionRef label="spin"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="spin">
    <repeat>
      <times>34</times>
      <action>
        <fire>
          <direction type="sequence">$1 * 0.8</direction>
          <speed>2.4 + 0.4 * $rank</speed>
          <bulletRef label="spoke"/>
        </fire>
        <repeat>
          <times>8 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (9 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="spoke"/>
            </fire>
          </action>
        </repeat>
        <wait>4</wait>
      </action>
    </repeat>
    <wait>12</wait>
    <fire><direction type="aim">0</direction><speed>1.6</speed><bulletRef label="poll"/></fire>
    <repeat>
      <times>23 + 32 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (24 + 32 * $rank)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="poll"/>
        </fire>
      </action>
    </repeat>
    <wait>12</wait>
  </action>
  <bullet label="spoke"><!-- cachestorm shape="rice" color="lime" size="5.5" --></bullet>
  <bullet label="poll"><!-- cachestorm shape="ring" color="white" size="7" --></bullet>
</bulletml>
