<?xml version="1.0"?>
<!-- Every process forks, five times over. Stay far back, where the children have spread out. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="first"/></fire>
        <repeat>
          <times>6 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (7 + 8 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="first"/>
            </fire>
          </action>
        </repeat>
        <wait>56</wait>
      </action>
    </repeat>
  </action>
  <bullet label="first">
    <!-- cachestorm shape="orb" color="white" size="13" -->
    <action>
      <changeSpeed><speed>0.8</speed><term>24</term></changeSpeed>
      <wait>26</wait>
      <fire>
        <direction type="relative">45</direction>
        <speed>2.6</speed>
        <bulletRef label="second"/>
      </fire>
      <fire>
        <direction type="relative">-45</direction>
        <speed>2.6</speed>
        <bulletRef label="second"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="second">
    <!-- cachestorm shape="orb" color="yellow" size="10" -->
    <action>
      <changeSpeed><speed>0.8</speed><term>24</term></changeSpeed>
      <wait>26</wait>
      <fire>
        <direction type="relative">34</direction>
        <speed>2.6</speed>
        <bulletRef label="third"/>
      </fire>
      <fire>
        <direction type="relative">-34</direction>
        <speed>2.6</speed>
        <bulletRef label="third"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="third">
    <!-- cachestorm shape="orb" color="orange" size="8" -->
    <action>
      <changeSpeed><speed>0.8</speed><term>24</term></changeSpeed>
      <wait>26</wait>
      <fire>
        <direction type="relative">23</direction>
        <speed>2.6</speed>
        <bulletRef label="fourth"/>
      </fire>
      <fire>
        <direction type="relative">-23</direction>
        <speed>2.6</speed>
        <bulletRef label="fourth"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="fourth">
    <!-- cachestorm shape="orb" color="orange" size="6.5" -->
    <action>
      <changeSpeed><speed>0.8</speed><term>24</term></changeSpeed>
      <wait>26</wait>
      <fire>
        <direction type="relative">9</direction>
        <speed>1.15 + 0.5 * $rank</speed>
        <bulletRef label="parent"/>
      </fire>
      <fire>
        <direction type="relative">9</direction>
        <speed>1.08 + 0.5 * $rank</speed>
        <bulletRef label="child"/>
      </fire>
      <fire>
        <direction type="relative">-9</direction>
        <speed>1.15 + 0.5 * $rank</speed>
        <bulletRef label="parent"/>
      </fire>
      <fire>
        <direction type="relative">-9</direction>
        <speed>1.08 + 0.5 * $rank</speed>
        <bulletRef label="child"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="parent"><!-- cachestorm shape="drop" color="red" size="5" --></bullet>
  <bullet label="child"><!-- cachestorm shape="orb" color="pink" size="3.5" --></bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>90</wait>
        <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm laser="curved" shape="orb" color="magenta" size="4.5" lasts="24" --></bullet>
</bulletml>
