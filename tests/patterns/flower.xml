<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE bulletml SYSTEM "bulletml.dtd">
<!-- Seeds slow to a stop, and each bursts into two petals that drift apart. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <repeat>
      <times>2 + 2 * $rank</times>
      <action>
        <fireRef label="sow"><param>120</param></fireRef>
        <wait>2</wait>
      </action>
    </repeat>
  </action>

  <fire label="sow">
    <direction type="sequence">$1</direction>
    <speed>4</speed>
    <bulletRef label="seed"><param>$1 / 4</param></bulletRef>
  </fire>

  <bullet label="seed">
    <!-- cachestorm shape="star" color="yellow" size="8" tag="3" -->
    <action>
      <changeSpeed><speed>0</speed><term>4</term></changeSpeed>
      <wait>10</wait>
      <actionRef label="petal"><param>$1</param></actionRef>
      <actionRef label="petal"><param>-$1</param></actionRef>
      <vanish/>
    </action>
  </bullet>

  <action label="petal">
    <fire>
      <direction type="relative">$1</direction>
      <bullet>
        <speed>0.5 + $rand</speed>
        <action>
          <changeDirection><direction type="aim">0</direction><term>20</term></changeDirection>
          <accel>
            <horizontal>$1 / 60</horizontal>
            <vertical type="sequence">0.01</vertical>
            <term>30</term>
          </accel>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
