<?xml version="1.0"?>
<!-- Rows of entries come down by stairs, stepping left and right. Cross each track behind its
     last entry. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="table"><param>1</param></actionRef>
        <actionRef label="table"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="table">
    <fire>
      <direction type="absolute">90</direction>
      <speed>-8 + 2 * $rand</speed>
      <bulletRef label="root"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>5 + 8 * $rank</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed type="sequence">16 / (6 + 8 * $rank)</speed>
          <bulletRef label="root"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>62</wait>
  </action>
  <bullet label="root">
    <!-- cachestorm shape="ring" color="white" size="7" -->
    <action>
      <wait>29</wait>
      <changeSpeed><speed>0</speed><term>1</term></changeSpeed>
      <fire>
        <direction type="absolute">180</direction>
        <speed>1.7</speed>
        <bulletRef label="tag"><param>$1</param></bulletRef>
      </fire>
      <repeat>
        <times>3</times>
        <action>
          <wait>5</wait>
          <fire>
            <direction type="absolute">180</direction>
            <speed>1.7</speed>
            <bulletRef label="entry"><param>$1</param></bulletRef>
          </fire>
          <wait>5</wait>
          <fire>
            <direction type="absolute">180</direction>
            <speed>1.7</speed>
            <bulletRef label="tag"><param>$1</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="entry">
    <!-- cachestorm shape="square" color="violet" size="4.5" -->
    <action>
      <actionRef label="stairs"><param>$1</param></actionRef>
    </action>
  </bullet>
  <bullet label="tag">
    <!-- cachestorm shape="square" color="cyan" size="4.5" -->
    <action>
      <actionRef label="stairs"><param>$1</param></actionRef>
    </action>
  </bullet>
  <action label="stairs">
    <repeat>
      <times>3</times>
      <action>
        <wait>44</wait>
        <changeDirection>
          <direction type="absolute">180 + 90 * $1</direction>
          <term>1</term>
        </changeDirection>
        <wait>20</wait>
        <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
        <wait>44</wait>
        <changeDirection>
          <direction type="absolute">180 - 90 * $1</direction>
          <term>1</term>
        </changeDirection>
        <wait>20</wait>
        <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
      </action>
    </repeat>
  </action>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>80</wait>
        <fire>
          <direction type="aim">-14</direction>
          <speed>2.2</speed>
          <bulletRef label="aimed"/>
        </fire>
        <repeat>
          <times>2</times>
          <action>
            <fire>
              <direction type="sequence">14</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="aimed"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="arrow" color="pink" size="6" --></bullet>
</bulletml>
