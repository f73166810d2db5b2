<?xml version="1.0"?>
<!-- Drops gather all along the ceiling and fall, while worms crawl down through them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">90</direction>
          <speed>16 * $rand - 8</speed>
          <bulletRef label="drop"/>
        </fire>
        <fire>
          <direction type="absolute">90</direction>
          <speed>16 * $rand - 8</speed>
          <bulletRef label="drop"/>
        </fire>
        <wait>6 - 3 * $rank</wait>
      </action>
    </repeat>
  </action>

  <action label="topWorms">
    <repeat>
      <times>9999</times>
      <action>
        <wait>70</wait>
        <fire>
          <direction type="aim">50</direction>
          <speed>2.4</speed>
          <bulletRef label="worm"><param>-1</param></bulletRef>
        </fire>
        <wait>70</wait>
        <fire>
          <direction type="aim">-50</direction>
          <speed>2.4</speed>
          <bulletRef label="worm"><param>1</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="drop">
    <!-- cachestorm shape="drop" color="lime" size="5.5" -->
    <action>
      <wait>29</wait>
      <changeSpeed>
        <speed>0</speed>
        <term>1</term>
      </changeSpeed>
      <changeDirection>
        <direction type="absolute">180</direction>
        <term>1</term>
      </changeDirection>
      <wait>20</wait>
      <changeSpeed>
        <speed>1.4 + $rand</speed>
        <term>80</term>
      </changeSpeed>
    </action>
  </bullet>

  <bullet label="worm">
    <!-- cachestorm laser="curved" shape="orb" color="pink" size="5" lasts="45" -->
    <action>
      <changeDirection>
        <direction type="sequence">$1 * 1.8</direction>
        <term>50</term>
      </changeDirection>
      <wait>50</wait>
      <changeDirection>
        <direction type="sequence">$1 * -1.6</direction>
        <term>50</term>
      </changeDirection>
      <wait>50</wait>
      <changeDirection>
        <direction type="sequence">$1 * 1</direction>
        <term>50</term>
      </changeDirection>
    </action>
  </bullet>
</bulletml>
