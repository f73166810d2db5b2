<?xml version="1.0"?>
<!-- Shells burst overhead, and sink as nested domes. Get out from under each, or thread its
     thinning rim. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">70 + 20 * $rand</direction>
          <speed>5 + $rand</speed>
          <bulletRef label="hot"/>
        </fire>
        <wait>44 - 6 * $rank</wait>
        <fire>
          <direction type="absolute">270 + 20 * $rand</direction>
          <speed>5 + $rand</speed>
          <bulletRef label="cold"/>
        </fire>
        <wait>44 - 6 * $rank</wait>
        <fire>
          <direction type="absolute">0 + 20 * $rand</direction>
          <speed>1 + $rand</speed>
          <bulletRef label="hot"/>
        </fire>
        <wait>44 - 6 * $rank</wait>
        <fire>
          <direction type="absolute">260 + 20 * $rand</direction>
          <speed>6 + $rand</speed>
          <bulletRef label="hot"/>
        </fire>
        <wait>44 - 6 * $rank</wait>
        <fire>
          <direction type="absolute">80 + 20 * $rand</direction>
          <speed>6 + $rand</speed>
          <bulletRef label="cold"/>
        </fire>
        <wait>44 - 6 * $rank</wait>
        <fire>
          <direction type="absolute">340 + 20 * $rand</direction>
          <speed>1 + $rand</speed>
          <bulletRef label="cold"/>
        </fire>
        <wait>44 - 6 * $rank</wait>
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
        <speed>1.1</speed>
        <bulletRef label="ember"/>
      </fire>
      <repeat>
        <times>43 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (44 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="ember"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="sequence">360 / (44 + 8 * $rank)</direction>
        <speed>1.06</speed>
        <bulletRef label="spark"/>
      </fire>
      <repeat>
        <times>43 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (44 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="spark"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="sequence">0</direction>
        <speed>0.4</speed>
        <bulletRef label="ash"/>
      </fire>
      <repeat>
        <times>21 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (22 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="ash"/>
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
        <speed>1.1</speed>
        <bulletRef label="ash"/>
      </fire>
      <repeat>
        <times>43 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (44 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="ash"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="sequence">360 / (44 + 8 * $rank)</direction>
        <speed>1.06</speed>
        <bulletRef label="spark"/>
      </fire>
      <repeat>
        <times>43 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (44 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="spark"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="sequence">0</direction>
        <speed>0.4</speed>
        <bulletRef label="ember"/>
      </fire>
      <repeat>
        <times>21 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (22 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="ember"/>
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
    <!-- cachestorm shape="star" color="yellow" size="3.5" -->
    <action>
      <actionRef label="fall"/>
    </action>
  </bullet>
  <action label="fall">
    <accel><vertical>1.25 + 0.4 * $rank</vertical><term>170</term></accel>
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
  <bullet label="aimed"><!-- cachestorm shape="arrow" color="magenta" size="6.5" --></bullet>
</bulletml>
