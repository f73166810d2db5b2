<?xml version="1.0"?>
<!-- Every block is freed twice: two wheels of curved lasers, which cross. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>2.2</speed>
          <bulletRef label="left"><param>0.55</param></bulletRef>
        </fire>
        <repeat>
          <times>6 + 8 * $rank - 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (6 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="left"><param>0.55</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>60</wait>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>2.2</speed>
          <bulletRef label="right"><param>-0.55</param></bulletRef>
        </fire>
        <repeat>
          <times>6 + 8 * $rank - 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (6 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="right"><param>-0.55</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>60</wait>
      </action>
    </repeat>
  </action>

  <action label="topRings">
    <repeat>
      <times>9999</times>
      <action>
        <wait>50</wait>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.3</speed>
          <bulletRef label="shot"/>
        </fire>
        <repeat>
          <times>24 + 24 * $rank - 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (24 + 24 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="shot"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>

  <bullet label="left">
    <!-- cachestorm laser="curved" shape="orb" color="orange" size="4.5" lasts="36" -->
    <action>
      <changeDirection>
        <direction type="sequence">$1</direction>
        <term>110</term>
      </changeDirection>
    </action>
  </bullet>

  <bullet label="right">
    <!-- cachestorm laser="curved" shape="orb" color="lime" size="4.5" lasts="36" -->
    <action>
      <changeDirection>
        <direction type="sequence">$1</direction>
        <term>110</term>
      </changeDirection>
    </action>
  </bullet>

  <bullet label="shot"><!-- cachestorm shape="star" color="yellow" size="5" --></bullet>
</bulletml>
