<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="entity" version="1.0">
  <property nid="1"><name>name</name><type>string</type></property>
  <property nid="2"><name>mesh</name><type>mesh</type></property>
  <property nid="3"><name>position</name><type>vec3</type></property>
  <property nid="4"><name>velocity</name><type min="-20" max="20" step="0.01">vec3</type></property>
  <property nid="5"><name>orientation</name><type>quat</type></property>
  <property nid="6"><name>health</name><type min="0" max="100" step="0.5">range</type></property>
  <property nid="7"><name>height</name><type>float32</type></property>
  <property nid="8"><name>stance</name><type values="crouching flying running sitting standing walking">enum</type></property>
  <property nid="9"><name>color</name><type>color</type></property>
  <property nid="10"><name>speaking</name><type>bool</type></property>
  <property nid="11"><name>level</name><type>uint8</type></property>
  <property nid="12"><name>score</name><type>int32</type></property>
  <property nid="13"><name>joined</name><type>int64</type></property>
  <optional><property nid="14"><name>team</name><type>uint16</type></property></optional>
  <optional><property nid="15"><name>holding</name><type>uuid</type></property></optional>
</vwipschema>
