<vwipschema target="entity" id="urn:vwip:frozen:format-2" version="1.0">
  <doc>Everything that table format 2 adds.</doc>
  <struct name="slot">
    <property nid="1"><name>item</name><type max-length="4">string</type></property>
    <optional><property nid="2"><name>count</name><type>uint8</type></property></optional>
    <optional><property nid="3"><name>charm</name><type>charm</type></property></optional>
  </struct>
  <struct name="charm">
    <switch>
      <property nid="1"><name>fire</name><type min="0" max="1" step="0.25">range</type></property>
      <property nid="2" visibility="owner"><name>curse</name><type>string</type></property>
    </switch>
  </struct>
  <property nid="1"><name>bag</name><type of="slot" max-length="40">list</type></property>
  <property nid="2" writer="bubble"><name>flags</name><type of="bool">map</type></property>
  <property nid="3"><name>chests</name><type of="slot">map</type></property>
  <property nid="4"><name>mood</name><type values="calm angry other" fallback="other">enum</type><default>calm</default></property>
  <property nid="5" visibility="owner"><name>coins</name><type>int16</type></property>
  <property nid="6"><name>held</name><type>slot</type><default>{"item": "hand"}</default></property>
</vwipschema>
