<?xml version="1.0"?>
<!-- Every bullet points to the next, so the loops spin as they drift down. Go between them, or
     through as they open. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="loops"><param>1</param><param>104</param></actionRef>
        <actionRef label="loops"><param>-1</param><param>123</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="loops">
    <fire>
      <direction type="absolute">$2 + 10 * $rand</direction>
      <speed>3.4</speed>
      <bulletRef label="knot"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="sequence">41</direction>
          <speed>3.4</speed>
          <bulletRef label="knot"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <fire>
      <direction type="aim">0</direction>
      <speed>2</speed>
      <bulletRef label="knot"><param>$1</param></bulletRef>
    </fire>
    <wait>84 - 36 * $rank</wait>
  </action>
  <bullet label="knot">
    <!-- cachestorm shape="ring" color="white" size="9" -->
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>70</wait>
      <fire>
        <direction type="absolute">0</direction>
        <speed>1.1</speed>
        <bulletRef label="link"><param>$1</param></bulletRef>
      </fire>
      <repeat>
        <times>19 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (20 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="link"><param>$1</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="absolute">0</direction>
        <speed>0.5</speed>
        <bulletRef label="core"><param>$1</param></bulletRef>
      </fire>
      <repeat>
        <times>7 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (8 + 8 * $rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="core"><param>$1</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="link">
    <!-- cachestorm shape="arrow" color="violet" size="5.5" -->
    <action>
      <actionRef label="circle"><param>$1 * 2.2</param></actionRef>
    </action>
  </bullet>
  <bullet label="core">
    <!-- cachestorm shape="arrow" color="cyan" size="5" -->
    <action>
      <actionRef label="circle"><param>$1 * -2.2</param></actionRef>
    </action>
  </bullet>
  <action label="circle">
    <accel><vertical>1.25 + 0.3 * $rank</vertical><term>30</term></accel>
    <changeDirection><direction type="sequence">$1</direction><term>900</term></changeDirection>
  </action>
</bulletml>
