<?xml version="1.0"?>
<!-- Three generations at three speeds. The young die early, the survivors curl past, and the
     old never leave. Read one layer at a time. -->
<bulletml type="vertical">
  <action label="topOld">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>0.75</speed>
          <bulletRef label="old"/>
        </fire>
        <repeat>
          <times>47 + 48 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (48 + 48 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="old"/>
            </fire>
          </action>
        </repeat>
        <wait>50</wait>
      </action>
    </repeat>
  </action>
  <action label="topSurvivors">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>3</times>
          <action>
            <fire>
              <direction type="sequence">3</direction>
              <speed>1.7</speed>
              <bulletRef label="survivor"><param>0.35</param></bulletRef>
            </fire>
            <repeat>
              <times>19 + 24 * $rank</times>
              <action>
                <fire>
                  <direction type="sequence">360 / (20 + 24 * $rank)</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="survivor"><param>0.35</param></bulletRef>
                </fire>
              </action>
            </repeat>
            <wait>7</wait>
          </action>
        </repeat>
        <wait>50</wait>
        <repeat>
          <times>3</times>
          <action>
            <fire>
              <direction type="sequence">-3</direction>
              <speed>1.7</speed>
              <bulletRef label="survivor"><param>-0.35</param></bulletRef>
            </fire>
            <repeat>
              <times>19 + 24 * $rank</times>
              <action>
                <fire>
                  <direction type="sequence">360 / (20 + 24 * $rank)</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="survivor"><param>-0.35</param></bulletRef>
                </fire>
              </action>
            </repeat>
            <wait>7</wait>
          </action>
        </repeat>
        <wait>50</wait>
      </action>
    </repeat>
  </action>
  <action label="topYoung">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="sequence">7</direction>
          <speed>3</speed>
          <bulletRef label="young"/>
        </fire>
        <repeat>
          <times>9</times>
          <action>
            <fire>
              <direction type="sequence">36</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="young"/>
            </fire>
          </action>
        </repeat>
        <wait>2</wait>
      </action>
    </repeat>
  </action>
  <bullet label="old"><!-- cachestorm shape="ring" color="violet" size="5.5" --></bullet>
  <bullet label="survivor">
    <!-- cachestorm shape="orb" color="cyan" size="5.5" -->
    <action>
      <changeDirection><direction type="sequence">$1</direction><term>110</term></changeDirection>
    </action>
  </bullet>
  <bullet label="young">
    <!-- cachestorm shape="star" color="lime" size="5" -->
    <action>
      <changeSpeed><speed>1</speed><term>70</term></changeSpeed>
      <wait>70</wait>
      <vanish/>
    </action>
  </bullet>
  <action label="topAimed">
    <repeat>
      <times>9999</times>
      <action>
        <wait>120</wait>
        <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="aimed"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="aimed"><!-- cachestorm shape="drop" color="white" size="8" --></bullet>
</bulletml>
