<?xml version="1.0"?>
<!-- Chains are strung out from a top corner and let go, to swing through the field. Slip
     through where a link is missing. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">270</direction>
          <speed>7.8</speed>
          <bulletRef label="hook"><param>1</param></bulletRef>
        </fire>
        <wait>36 - 16 * $rank</wait>
        <fire>
          <direction type="absolute">90</direction>
          <speed>7.8</speed>
          <bulletRef label="hook"><param>-1</param></bulletRef>
        </fire>
        <wait>36 - 16 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="hook">
    <!-- cachestorm shape="cross" color="white" size="8" -->
    <action>
      <wait>29</wait>
      <changeSpeed><speed>0</speed><term>1</term></changeSpeed>
      <wait>1</wait>
      <actionRef label="chain"><param>$1</param><param>20 + 60 * $rand</param></actionRef>
      <vanish/>
    </action>
  </bullet>
  <action label="chain">
    <actionRef label="links"><param>$1</param><param>$2</param></actionRef>
    <actionRef label="links"><param>$1</param><param>$2 + 84</param></actionRef>
    <actionRef label="links"><param>$1</param><param>$2 + 168</param></actionRef>
    <actionRef label="links"><param>$1</param><param>$2 + 252</param></actionRef>
    <actionRef label="links"><param>$1</param><param>$2 + 336</param></actionRef>
    <actionRef label="links"><param>$1</param><param>$2 + 420</param></actionRef>
  </action>
  <action label="links">
    <fire>
      <direction type="absolute">90 * $1</direction>
      <speed>$2 / 60</speed>
      <bulletRef label="knot"><param>$1</param><param>$2</param></bulletRef>
    </fire>
    <fire>
      <direction type="absolute">90 * $1</direction>
      <speed>($2 + 10) / 60</speed>
      <bulletRef label="bead"><param>$1</param><param>$2 + 10</param></bulletRef>
    </fire>
    <fire>
      <direction type="absolute">90 * $1</direction>
      <speed>($2 + 20) / 60</speed>
      <bulletRef label="bead"><param>$1</param><param>$2 + 20</param></bulletRef>
    </fire>
    <fire>
      <direction type="absolute">90 * $1</direction>
      <speed>($2 + 30) / 60</speed>
      <bulletRef label="bead"><param>$1</param><param>$2 + 30</param></bulletRef>
    </fire>
  </action>
  <bullet label="bead">
    <!-- cachestorm shape="orb" color="magenta" size="4.5" -->
    <action>
      <actionRef label="swing"><param>$1</param><param>$2</param></actionRef>
    </action>
  </bullet>
  <bullet label="knot">
    <!-- cachestorm shape="ring" color="pink" size="6" -->
    <action>
      <actionRef label="swing"><param>$1</param><param>$2</param></actionRef>
    </action>
  </bullet>
  <action label="swing">
    <!-- $2 is the radius, and 0.25 degrees are 1 / 229 of a radian. -->
    <wait>59</wait>
    <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
    <changeSpeed><speed>$2 / 229</speed><term>1</term></changeSpeed>
    <wait>1</wait>
    <changeDirection>
      <direction type="sequence">$1 * 0.25</direction>
      <term>360</term>
    </changeDirection>
    <wait>360</wait>
    <changeSpeed><speed>3</speed><term>30</term></changeSpeed>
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
  <bullet label="aimed"><!-- cachestorm laser="curved" shape="orb" color="yellow" size="4.5" lasts="30" --></bullet>
</bulletml>
