<?xml version="1.0"?>
<!-- One line is batted between the twins, and sheds rain as it crosses. Each catch rings out.
     The second twin starts 80 ticks late. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed>4.25</speed>
          <bulletRef label="word"/>
        </fire>
        <repeat>
          <times>5</times>
          <action>
            <wait>2</wait>
            <fire>
              <direction type="absolute">90</direction>
              <speed>4.25</speed>
              <bulletRef label="word"/>
            </fire>
          </action>
        </repeat>
        <fire><direction type="aim">0</direction><speed>1.6</speed><bulletRef label="catch"/></fire>
        <repeat>
          <times>27 + 40 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (28 + 40 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="catch"/>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="sequence">180 / (28 + 40 * $rank)</direction>
          <speed>1.3</speed>
          <bulletRef label="catch"/>
        </fire>
        <repeat>
          <times>27 + 40 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (28 + 40 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="catch"/>
            </fire>
          </action>
        </repeat>
        <wait>150</wait>
      </action>
    </repeat>
  </action>
  <bullet label="word">
    <!-- cachestorm shape="square" color="white" size="9" -->
    <action>
      <wait>4</wait>
      <repeat>
        <times>5</times>
        <action>
          <fire>
            <direction type="absolute">180</direction>
            <speed>1.6 + 0.3 * $rand + 0.6 * $rank</speed>
            <bulletRef label="rain"/>
          </fire>
          <wait>7</wait>
          <fire>
            <direction type="absolute">0</direction>
            <speed>0.8 + 0.4 * $rand</speed>
            <bulletRef label="spray"/>
          </fire>
          <wait>7</wait>
        </action>
      </repeat>
      <wait>4</wait>
      <vanish/>
    </action>
  </bullet>
  <bullet label="rain"><!-- cachestorm shape="drop" color="lime" size="5" --></bullet>
  <bullet label="spray">
    <!-- cachestorm shape="drop" color="green" size="4.5" -->
    <action>
      <accel><vertical>3.2 + $rank</vertical><term>120</term></accel>
    </action>
  </bullet>
  <bullet label="catch"><!-- cachestorm shape="orb" color="orange" size="5" --></bullet>
</bulletml>
