<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="entity" id="urn:example:hero" version="1.0">
  <doc>A player's character.</doc>
  <struct name="slot">
    <doc>One place in a bag.</doc>
    <property nid="1"><name>item</name><type max-length="32">string</type></property>
    <property nid="2"><name>count</name><type>uint8</type><default>1</default></property>
  </struct>
  <property nid="1"><name>name</name><type>string</type></property>
  <property nid="2"><name>hit-points</name><type min="0" max="100" step="0.5">range</type><default>100</default></property>
  <property nid="3">
    <name>mood</name>
    <doc>What the face shows.</doc>
    <type values="calm angry other" fallback="other">enum</type>
    <default>calm</default>
  </property>
  <property nid="4"><name>bag</name><type of="slot" max-length="40">list</type></property>
  <property nid="5" visibility="owner"><name>coins</name><type>uint64</type><default>0</default></property>
  <optional>
    <switch>
      <property nid="6"><name>mount</name><type>uuid</type></property>
      <property nid="7" deprecated="use mount"><name>horse</name><type>string</type></property>
    </switch>
  </optional>
</vwipschema>
