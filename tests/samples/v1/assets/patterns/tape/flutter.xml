
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE bulletml [<!-- a > b --><!ENTITY unused "<>">]>
<?editor folded?>
<b:bulletml xmlns:b="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <!- a comment that lost a dash ->
  <b:action label="top &amp; tail">
    <b:repeat>
      <b:times><![CDATA[3]]>&#48;</b:times>
      <b:action>
        <b:fire>
          <b:direction type='absolute'>110 <!-- from the side --> + 140 * $rand</b:direction>
          <b:speed>2.5</b:speed>
          <b:bullet><!-- cachestorm shape="rice" size="6" tag="1" --></b:bullet>
        </b:fire>
        <b:wait>8</b:wait>
      </b:action>
    </b:repeat>
  </b:action>
</b:bulletml>
Notes after the end.
