<vwipschema target="entity" id="urn:x:*/\u000a" version="2.3">
  <doc>Ends a comment: */ /* \u002a\u002f \user &lt;/summary&gt; &amp; {@link Nothing} @deprecated " ''' ]]&gt;

    A second paragraph,&#x2028;with line ends&#x85;of other kinds, é, 😀 and a last backslash \</doc>
  <struct name="string_">
    <doc>*/</doc>
    <property nid="1"><name>string</name><type>string</type></property>
    <property nid="2"><name>string_</name><type values="a b">enum</type></property>
  </struct>
  <struct name="String"><property nid="1"><name>list</name><type of="string_">list</type></property></struct>
  <struct name="awkward.names"><property nid="1"><name>awkward-names</name><type>bool</type><default>true</default></property></struct>
  <struct name="AwkwardNamesInit"><property nid="1"><name>init</name><type of="awkward.names">map</type></property></struct>
  <struct name="名"><property nid="1"><name>名</name><type values="名 前">enum</type></property></struct>
  <struct name="types"><property nid="1"><name>types</name><type of="名">list</type></property></struct>
  <property nid="1" deprecated="use &quot;*/&quot; \u0022 @see"><name>class</name><type>int8</type></property>
  <property nid="2"><name>max-hp</name><type>uint8</type></property>
  <property nid="3"><name>max_hp</name><type>uint16</type></property>
  <property nid="4"><name>maxHp</name><type>uint32</type></property>
  <property nid="5"><name>MaxHP</name><type min="0" max="1" step="0.1">range</type></property>
  <property nid="6"><name>max.hp</name><type min="-1" max="1" step="0.5">vec2</type></property>
  <property nid="7"><name>_</name><type>bool</type></property>
  <property nid="8"><name>_1</name><type>bool</type></property>
  <property nid="9"><name>encode</name><type>String</type></property>
  <property nid="10"><name>awkward-names</name><type>AwkwardNamesInit</type></property>
  <property nid="11"><name>mood</name><type values="a-b a_b A.B aB 1 2d - _ class null value__ values by-code ß SS 𝒳">enum</type><default>A.B</default></property>
  <property nid="12"><name>名</name><type values="名 前">enum</type></property>
  <property nid="13"><name>types</name><type>types</type></property>
  <property nid="14"><name>java</name><type>uuid</type></property>
  <property nid="15"><name>system</name><type of="uuid">list</type></property>
  <property nid="16"><name>vwip</name><type>bytes</type></property>
  <property nid="17"><name>in</name><type>int64</type></property>
  <property nid="18"><name>out</name><type of="uint64">map</type></property>
  <property nid="19"><name>state</name><type>string</type><default>"\u0022 \ é */</default></property>
  <property nid="20"><name>𝒳é</name><type>color</type></property>
  <property nid="21"><name>a&#x200d;b</name><type>bool</type></property>
  <property nid="22"><name>ab</name><type>bool</type></property>
  <property nid="23"><name>table</name><type values="x">enum</type></property>
  <property nid="24" visibility="owner"><name>redacted</name><type>bool</type></property>
  <property nid="25"><name>is-redacted</name><type>bool</type></property>
  <optional><property nid="26"><name>constructor</name><type>bool</type></property></optional>
  <optional><property nid="27"><name>__proto__</name><type>string</type></property></optional>
  <optional><property nid="28"><name>toString</name><type>string</type></property></optional>
  <optional><property nid="29"><name>get-type</name><type>float32</type></property></optional>
  <switch>
    <property nid="30"><name>each</name><type of="int8">list</type></property>
    <property nid="2147483647"><name>each</name><type>string</type></property>
  </switch>
</vwipschema>
