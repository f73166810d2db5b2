<?xml version="1.0"?>
<!-- Shells burst overhead, and their contents fall in arcs. Get out from under each burst. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">60 + 30 * $rand</direction>
          <speed>4 + 2 * $rand</speed>
          <bulletRef label="hot"/>
        </fire>
        <wait>27 - 10 * $rank</wait>
        <fire>
          <direction type="absolute">270 + 30 * $rand</direction>
          <speed>4 + 2 * $rand</speed>
          <bulletRef label="cold"/>
        </fire>
        <wait>27 - 10 * $rank</wait>
        <fire>
          <direction type="absolute">90 + 30 * $rand</direction>
          <speed>1 + 2 * $rand</speed>
          <bulletRef label="hot"/>
        </fire>
        <wait>27 - 10 * $rank</wait>
        <fire>
          <direction type="absolute">240 + 30 * $rand</direction>
          <speed>3 + 2 * $rand</speed>
          <bulletRef label="cold"/>
        </fire>
        <wait>27 - 10 * $rank</wait>
        <fire>
          <direction type="absolute">80 + 30 * $rand</direction>
          <speed>5 + 2 * $rand</speed>
          <bulletRef label="cold"/>
        </fire>
        <wait>27 - 10 * $rank</wait>
        <fire>
          <direction type="absolute">280 + 30 * $rand</direction>
          <speed>1 + 2 * $rand</speed>
          <bulletRef label="hot"/>
        </fire>
        <wait>27 - 10 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="hot">
    <!-- cachestorm shape="star" color="orange" size="13" -->
    <action>
      <changeSpeed><speed>0</speed><term>55</term></changeSpeed>
      <wait>55</wait>
      <fire>
        <direction type="absolute">360 * $rand</direction>
        <speed>1.05</speed>
        <bulletRef label="ember"/>
      </fire>
      <repeat>
        <times>23 + 16 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (24 + 16 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="ember"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="sequence">7</direction>
        <speed>0.55</speed>
        <bulletRef label="spark"/>
      </fire>
      <repeat>
        <times>11 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (12 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="spark"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="cold">
    <!-- cachestorm shape="star" color="pink" size="13" -->
    <action>
      <changeSpeed><speed>0</speed><term>55</term></changeSpeed>
      <wait>55</wait>
      <fire>
        <direction type="absolute">360 * $rand</direction>
        <speed>1.05</speed>
        <bulletRef label="ash"/>
      </fire>
      <repeat>
        <times>23 + 16 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (24 + 16 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="ash"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="sequence">7</direction>
        <speed>0.55</speed>
        <bulletRef label="spark"/>
      </fire>
      <repeat>
        <times>11 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (12 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="spark"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="ember">
    <!-- cachestorm shape="drop" color="orange" size="5" -->
    <action>
      <actionRef label="fall"/>
    </action>
  </bullet>
  <bullet label="ash">
    <!-- cachestorm shape="drop" color="pink" size="5" -->
    <action>
      <actionRef label="fall"/>
    </action>
  </bullet>
  <bullet label="spark">
    <!-- cachestorm shape="star" color="yellow" size="4.5" -->
    <action>
      <actionRef label="fall"/>
    </action>
  </bullet>
  <action label="fall">
    <accel><vertical>1.45 + 0.4 * $rank</vertical><term>150</term></accel>
  </action>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>110</wait>
        <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="needle" color="white" size="10" --></bullet>
</bulletml>
