<?xml version="1.0"?>
<!-- Strings of beads hang from the top and swing as they sink. Sway with them, and change
     lanes where one is cut. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed>-8 + 1.5 * $rand</speed>
          <bulletRef label="hook"/>
        </fire>
        <repeat>
          <times>7 + 8 * $rank</times>
          <action>
            <fire>
              <direction type="absolute">90</direction>
              <speed type="sequence">16 / (7 + 8 * $rank)</speed>
              <bulletRef label="hook"/>
            </fire>
          </action>
        </repeat>
        <wait>165</wait>
      </action>
    </repeat>
  </action>
  <bullet label="hook">
    <!-- cachestorm shape="cross" color="white" size="8" -->
    <action>
      <wait>29</wait>
      <changeSpeed><speed>0</speed><term>1</term></changeSpeed>
      <repeat>
        <times>6</times>
        <action>
          <repeat>
            <times>3</times>
            <action>
              <fire>
                <direction type="absolute">152</direction>
                <speed>1.7</speed>
                <bulletRef label="bead"/>
              </fire>
              <wait>6</wait>
            </action>
          </repeat>
          <fire>
            <direction type="absolute">152</direction>
            <speed>1.7</speed>
            <bulletRef label="knot"/>
          </fire>
          <wait>6</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="bead">
    <!-- cachestorm shape="orb" color="magenta" size="5" -->
    <action>
      <actionRef label="swing"/>
    </action>
  </bullet>
  <bullet label="knot">
    <!-- cachestorm shape="ring" color="pink" size="6.5" -->
    <action>
      <actionRef label="swing"/>
    </action>
  </bullet>
  <action label="swing">
    <repeat>
      <times>4</times>
      <action>
        <changeDirection><direction type="relative">56</direction><term>50</term></changeDirection>
        <wait>50</wait>
        <changeDirection><direction type="relative">-56</direction><term>50</term></changeDirection>
        <wait>50</wait>
      </action>
    </repeat>
  </action>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>70</wait>
        <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="needle" color="cyan" size="10" --></bullet>
</bulletml>
