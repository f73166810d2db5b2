<?xml version="1.0"?>
<!-- The load for the script benchmark: 1,000 bullets that steer every tick and fire every 30. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>100</times>
      <action>
        <repeat>
          <times>10</times>
          <action>
            <fire>
              <direction type="sequence">37</direction>
              <speed>2</speed>
              <bulletRef label="circler"/>
            </fire>
          </action>
        </repeat>
        <wait>1</wait>
      </action>
    </repeat>
  </action>

  <bullet label="circler">
    <action>
      <repeat>
        <times>100000</times>
        <action>
          <changeDirection>
            <direction type="sequence">3</direction>
            <term>30</term>
          </changeDirection>
          <wait>30</wait>
          <fire>
            <direction type="relative">90</direction>
            <speed>60</speed>
            <bullet/>
          </fire>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
