<?xml version="1.0"?>
<!-- One bullet with several actions. Each shot's speed gives its place in the order. -->
<bulletml>
  <action label="top">
    <fire>
      <speed>0</speed>
      <bullet>
        <actionRef label="mark"><param>5</param></actionRef>
        <action>
          <actionRef label="mark"><param>1</param></actionRef>
        </action>
        <action>
          <actionRef label="mark"><param>2</param></actionRef>
          <wait>4</wait>
          <actionRef label="mark"><param>3</param></actionRef>
          <wait>3</wait>
        </action>
        <action>
          <actionRef label="mark"><param>4</param></actionRef>
          <wait>2</wait>
          <action/>
        </action>
      </bullet>
    </fire>
  </action>

  <action label="mark">
    <fire><speed>$1</speed><bullet/></fire>
  </action>
</bulletml>
