<?xml version="1.0"?>
<!-- Against the DTD -- and against XML, with these dashes -- but libBulletML runs it. -->
<bulletml author="nobody">
  <action label="top">
    <repeat>
      <times>2</times>
      <actionRef label="shot"/>
      <wait>3</wait>
    </repeat>
    <fire>
      <speed>2</speed>
      <direction tpye="absolute">10</direction>
      <bullet><wait>5</wait></bullet>
    </fire>
    <bullet/>
  </action>

  <action label="shot"><fire><speed>8</speed><bullet/></fire></action>
  <action label="shot"><fire><speed>9</speed><bullet/></fire></action>
  <action label="leftover"><actionRef label="gone"/></action>
</bulletml>
