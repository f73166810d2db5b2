<?xml version="1.0"?>
<!-- A horizontal pattern with two top actions: one moves the emitter while the other fires. -->
<bulletml type="horizontal">
  <action label="topMove">
    <accel><horizontal>2</horizontal><vertical>3</vertical><term>1</term></accel>
  </action>

  <action label="topFire">
    <wait>3</wait>
    <fire><direction type="absolute">30</direction><bullet/></fire>
    <fire><direction type="relative">30</direction><bullet/></fire>
  </action>
</bulletml>
