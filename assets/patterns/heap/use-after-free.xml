<?xml version="1.0"?>
<!-- Rings stop and go hollow, as if freed. Then each is used again, and a laser reads where the
     ship was. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">360 * $rand</direction>
          <speed>3.2</speed>
          <bulletRef label="block"/>
        </fire>
        <repeat>
          <times>28 + 24 * $rank - 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (28 + 24 * $rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="block"/>
            </fire>
          </action>
        </repeat>
        <wait>45</wait>
      </action>
    </repeat>
  </action>

  <action label="topRead">
    <repeat>
      <times>9999</times>
      <action>
        <wait>110</wait>
        <fire>
          <direction type="aim">0</direction>
          <bulletRef label="read"/>
        </fire>
        <fire>
          <direction type="aim">-22</direction>
          <bulletRef label="read"/>
        </fire>
        <fire>
          <direction type="aim">22</direction>
          <bulletRef label="read"/>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="block">
    <!-- cachestorm shape="square" color="green" size="5" -->
    <action>
      <changeSpeed>
        <speed>0</speed>
        <term>70</term>
      </changeSpeed>
      <wait>70</wait>
      <fire>
        <direction type="relative">0</direction>
        <speed>0</speed>
        <bulletRef label="freed"/>
      </fire>
      <vanish/>
    </action>
  </bullet>

  <bullet label="freed">
    <!-- cachestorm shape="ring" color="white" size="5" -->
    <action>
      <wait>50</wait>
      <fire>
        <direction type="relative">25</direction>
        <speed>1.3</speed>
        <bulletRef label="used"/>
      </fire>
      <fire>
        <direction type="relative">-25</direction>
        <speed>1.3</speed>
        <bulletRef label="used"/>
      </fire>
      <vanish/>
    </action>
  </bullet>

  <bullet label="used"><!-- cachestorm shape="arrow" color="yellow" size="5" --></bullet>

  <bullet label="read"><!-- cachestorm laser="straight" color="red" size="5" warning="60" lasts="25" --></bullet>
</bulletml>
