<?xml version="1.0"?>
<!DOCTYPE bulletml SYSTEM "bulletml.dtd">
<!-- Shift_JIS, undeclared -- with Japanese labels, and a full-width space in an expression. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <repeat>
      <times>12@+ 8 * $rank</times>
      <action><fireRef label="‰E"/><fireRef label="¶"/><wait>9</wait></action>
    </repeat>
  </action>
  <fire label="‰E"><direction type="sequence">47</direction><speed>1.5</speed><bullet/></fire>
  <fire label="¶"><direction type="sequence">180</direction><speed>2 + $rand</speed><bullet/></fire>
</bulletml>
