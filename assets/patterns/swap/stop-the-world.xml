<?xml version="1.0"?>
<!-- The heap pours out, and then stops dead. Thread the still maze to escape the collector's
     shots. The cycle is 420 ticks, and the world stops at 270. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="cycle"><param>0.9</param></actionRef>
        <actionRef label="cycle"><param>-0.9</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="cycle">
    <repeat>
      <times>22</times>
      <action>
        <fire>
          <direction type="sequence">360 / (32 + 32 * $rank) + $1</direction>
          <speed>1.1 + 0.3 * $rank</speed>
          <bulletRef label="object"/>
        </fire>
        <repeat>
          <times>31 + 32 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (32 + 32 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="object"/>
            </fire>
          </action>
        </repeat>
        <wait>6</wait>
        <fire>
          <direction type="sequence">360 / (32 + 32 * $rank)</direction>
          <speed>1.5</speed>
          <bulletRef label="young"/>
        </fire>
        <repeat>
          <times>15 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (16 + 16 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="young"/>
            </fire>
          </action>
        </repeat>
        <wait>6</wait>
      </action>
    </repeat>
    <wait>16</wait>
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="aim">-12 * (2 + 8 * $rank)</direction>
          <speed>2.8</speed>
          <bulletRef label="root"/>
        </fire>
        <repeat>
          <times>2 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">24</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="root"/>
            </fire>
          </action>
        </repeat>
        <wait>30</wait>
      </action>
    </repeat>
    <wait>50</wait>
  </action>
  <bullet label="object"><!-- cachestorm shape="diamond" color="blue" size="5" tag="1" --></bullet>
  <bullet label="young"><!-- cachestorm shape="orb" color="cyan" size="5" tag="1" --></bullet>
  <bullet label="root"><!-- cachestorm shape="ring" color="red" size="13" --></bullet>
</bulletml>
