<?xml version="1.0"?>
<!-- Heads hunt the ship for a while, and each drags its list behind it. Lead them aside, and
     do not get fenced in. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">70</direction>
          <speed>2.2</speed>
          <bulletRef label="head"/>
        </fire>
        <wait>72 - 8 * $rank</wait>
        <fire>
          <direction type="absolute">290</direction>
          <speed>2.2</speed>
          <bulletRef label="head"/>
        </fire>
        <wait>72 - 8 * $rank</wait>
        <fire>
          <direction type="absolute">110</direction>
          <speed>2.2</speed>
          <bulletRef label="head"/>
        </fire>
        <wait>72 - 8 * $rank</wait>
        <fire>
          <direction type="absolute">250</direction>
          <speed>2.2</speed>
          <bulletRef label="head"/>
        </fire>
        <wait>72 - 8 * $rank</wait>
      </action>
    </repeat>
  </action>
  <action label="topNulls">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>1.1</speed>
          <bulletRef label="null"/>
        </fire>
        <repeat>
          <times>37 + 16 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (38 + 16 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="null"/>
            </fire>
          </action>
        </repeat>
        <wait>50</wait>
      </action>
    </repeat>
  </action>
  <bullet label="head">
    <!-- cachestorm shape="ring" color="magenta" size="11" tag="1" -->
    <action>
      <wait>45</wait>
      <repeat>
        <times>2</times>
        <action>
          <changeDirection><direction type="aim">0</direction><term>36</term></changeDirection>
          <wait>48</wait>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="null"><!-- cachestorm shape="orb" color="blue" size="4" --></bullet>
</bulletml>
