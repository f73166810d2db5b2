<?xml version="1.0"?>
<!-- A tree grows down from the root, hangs for a moment, and drops every node. Find the gaps
     while it hangs. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">162 + 36 * $rand</direction>
          <speed>3</speed>
          <bulletRef label="node"><param>4</param><param>36</param></bulletRef>
        </fire>
        <fire>
          <direction type="sequence">72</direction>
          <speed>3</speed>
          <bulletRef label="node"><param>4</param><param>30</param></bulletRef>
        </fire>
        <fire>
          <direction type="sequence">-144</direction>
          <speed>3</speed>
          <bulletRef label="node"><param>4</param><param>30</param></bulletRef>
        </fire>
        <wait>170 - 64 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="node">
    <!-- cachestorm shape="diamond" color="white" size="7" -->
    <action>
      <repeat>
        <times>4</times>
        <action>
          <wait>4</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="edge"><param>90</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">$2</direction>
        <speed>3</speed>
        <bulletRef label="child"><param>0</param><param>$2 * 0.72</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-$2</direction>
        <speed>3</speed>
        <bulletRef label="child"><param>0</param><param>$2 * 0.72</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="child">
    <!-- cachestorm shape="diamond" color="white" size="7" -->
    <action>
      <repeat>
        <times>4</times>
        <action>
          <wait>4</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="edge"><param>73</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">$2</direction>
        <speed>3</speed>
        <bulletRef label="grandchild"><param>0</param><param>$2 * 0.72</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-$2</direction>
        <speed>3</speed>
        <bulletRef label="grandchild"><param>0</param><param>$2 * 0.72</param></bulletRef>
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
            <bulletRef label="edge"><param>56</param></bulletRef>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="relative">$2</direction>
        <speed>3</speed>
        <bulletRef label="twig"><param>0</param><param>$2 * 0.72</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-$2</direction>
        <speed>3</speed>
        <bulletRef label="twig"><param>0</param><param>$2 * 0.72</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="twig">
    <!-- cachestorm shape="diamond" color="white" size="6" -->
    <action>
      <repeat>
        <times>4</times>
        <action>
          <wait>4</wait>
          <fire>
            <direction type="relative">0</direction>
            <speed>0</speed>
            <bulletRef label="leaf"><param>39</param></bulletRef>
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
      <changeSpeed><speed>1.3 + 0.7 * $rank + 0.4 * $rand</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="leaf">
    <!-- cachestorm shape="star" color="pink" size="5.5" -->
    <action>
      <wait>$1</wait>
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
