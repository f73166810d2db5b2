<?xml version="1.0"?>
<!-- Every bullet points to the next, so the loops spin, open and close as they sink. Pass each
     row while it is closed. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed>-5.6 + $rand - 0.5</speed>
          <bulletRef label="knot"><param>1</param></bulletRef>
        </fire>
        <repeat>
          <times>2</times>
          <action>
            <fire>
              <direction type="absolute">90</direction>
              <speed type="sequence">5.6</speed>
              <bulletRef label="knot"><param>1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>96 - 16 * $rank</wait>
        <fire>
          <direction type="absolute">90</direction>
          <speed>-8.2</speed>
          <bulletRef label="knot"><param>-1</param></bulletRef>
        </fire>
        <repeat>
          <times>3</times>
          <action>
            <fire>
              <direction type="absolute">90</direction>
              <speed type="sequence">5.46</speed>
              <bulletRef label="knot"><param>-1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>96 - 16 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="knot">
    <!-- cachestorm shape="ring" color="white" size="9" -->
    <action>
      <changeSpeed><speed>0</speed><term>60</term></changeSpeed>
      <wait>60</wait>
      <fire>
        <direction type="absolute">0</direction>
        <speed>0.95 + 0.2 * $rank</speed>
        <bulletRef label="link"><param>$1</param></bulletRef>
      </fire>
      <repeat>
        <times>17 + 8 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (18 + 8 * $rank)</direction>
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
        <times>7</times>
        <action>
          <fire>
            <direction type="sequence">45</direction>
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
      <actionRef label="circle"><param>$1 * 1.8</param></actionRef>
    </action>
  </bullet>
  <bullet label="core">
    <!-- cachestorm shape="arrow" color="cyan" size="5" -->
    <action>
      <actionRef label="circle"><param>$1 * -1.8</param></actionRef>
    </action>
  </bullet>
  <action label="circle">
    <accel><vertical>1.2 + 0.3 * $rank</vertical><term>30</term></accel>
    <changeDirection><direction type="sequence">$1</direction><term>900</term></changeDirection>
  </action>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>80</wait>
        <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="drop" color="pink" size="7" --></bullet>
</bulletml>
