<?xml version="1.0"?>
<!-- Three trees grow from the root, hang for a moment, and come apart. Find the gaps while
     they hang. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">168 + 24 * $rand</direction>
          <speed>3</speed>
          <bulletRef label="node"><param>34</param></bulletRef>
        </fire>
        <fire>
          <direction type="sequence">68</direction>
          <speed>3</speed>
          <bulletRef label="node"><param>26</param></bulletRef>
        </fire>
        <fire>
          <direction type="sequence">-136</direction>
          <speed>3</speed>
          <bulletRef label="node"><param>26</param></bulletRef>
        </fire>
        <wait>140 - 56 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="node">
    <!-- cachestorm shape="diamond" color="white" size="7" -->
    <action>
      <repeat>
        <times>6</times>
        <action>
          <wait>4</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="edge"><param>100</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">$1</direction>
        <speed>3</speed>
        <bulletRef label="child"><param>$1 * 0.75</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-$1</direction>
        <speed>3</speed>
        <bulletRef label="child"><param>$1 * 0.75</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="child">
    <!-- cachestorm shape="diamond" color="white" size="7" -->
    <action>
      <repeat>
        <times>5</times>
        <action>
          <wait>4</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="edge"><param>75</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">$1</direction>
        <speed>3</speed>
        <bulletRef label="grandchild"><param>$1 * 0.75</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-$1</direction>
        <speed>3</speed>
        <bulletRef label="grandchild"><param>$1 * 0.75</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="grandchild">
    <!-- cachestorm shape="diamond" color="white" size="7" -->
    <action>
      <repeat>
        <times>4</times>
        <action>
          <wait>4</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="edge"><param>54</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">$1</direction>
        <speed>3</speed>
        <bulletRef label="twig"/>
      </fire>
      <fire>
        <direction type="relative">-$1</direction>
        <speed>3</speed>
        <bulletRef label="twig"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="twig">
    <!-- cachestorm shape="diamond" color="white" size="6" -->
    <action>
      <repeat>
        <times>3</times>
        <action>
          <wait>4</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="edge"><param>37</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <repeat>
        <times>1 + 4 * $rank</times>
        <action>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="leaf"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="edge">
    <!-- cachestorm shape="rice" color="violet" size="5.5" -->
    <action>
      <wait>$1</wait>
      <changeSpeed><speed>1.4 + 0.6 * $rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="leaf">
    <!-- cachestorm shape="star" color="pink" size="6.5" -->
    <action>
      <wait>30</wait>
      <changeDirection>
        <direction type="absolute">150 + 60 * $rand</direction>
        <term>60</term>
      </changeDirection>
      <changeSpeed><speed>1.4 + $rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>75</wait>
        <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="drop" color="cyan" size="7" --></bullet>
</bulletml>
