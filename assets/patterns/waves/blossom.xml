<?xml version="1.0"?>
<!-- Two rings that curl in opposite ways. -->
<bulletml type="vertical">
  <action label="top">
    <wait>55</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>1.6</speed>
          <bulletRef label="petal"><param>0.7</param></bulletRef>
        </fire>
        <repeat>
          <times>15 + 24 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (16 + 24 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="petal"><param>0.7</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="sequence">0</direction>
          <speed>1.6</speed>
          <bulletRef label="sepal"><param>-0.7</param></bulletRef>
        </fire>
        <repeat>
          <times>15 + 24 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (16 + 24 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="sepal"><param>-0.7</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>60</wait>
      </action>
    </repeat>
  </action>
  <bullet label="petal">
    <!-- cachestorm shape="rice" color="pink" size="5" -->
    <action>
      <changeDirection><direction type="sequence">$1</direction><term>70</term></changeDirection>
    </action>
  </bullet>
  <bullet label="sepal">
    <!-- cachestorm shape="rice" color="white" size="5" -->
    <action>
      <changeDirection><direction type="sequence">$1</direction><term>70</term></changeDirection>
    </action>
  </bullet>
</bulletml>
