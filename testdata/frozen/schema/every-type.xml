<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="entity" id="urn:vwip:frozen" version="1.10" compatible="1.9">
  <interface restriction="optional">urn:vwip:interface:drivable:1</interface>
  <property nid="1"><name>bool</name><type>bool</type></property>
  <property nid="2"><name>int8</name><type>int8</type></property>
  <property nid="3"><name>int16</name><type>int16</type></property>
  <property nid="4"><name>int32</name><type>int32</type></property>
  <property nid="5"><name>int64</name><type>int64</type></property>
  <property nid="6"><name>uint8</name><type>uint8</type></property>
  <property nid="7"><name>uint16</name><type>uint16</type></property>
  <property nid="8"><name>uint32</name><type>uint32</type></property>
  <property nid="9"><name>uint64</name><type>uint64</type></property>
  <property nid="10"><name>float32</name><type>float32</type></property>
  <property nid="11"><name>float64</name><type>float64</type></property>
  <property nid="12"><name>color</name><type>color</type></property>
  <property nid="13"><name>uuid</name><type>uuid</type></property>
  <property nid="14"><name>bytes</name><type>bytes</type></property>
  <property nid="15"><name>string</name><type>string</type></property>
  <property nid="16"><name>mesh</name><type href="urn:vwip:blat:1">mesh</type></property>
  <property nid="17"><name>animation</name><type>animation</type></property>
  <property nid="18"><name>sound</name><type>sound</type></property>
  <property nid="19"><name>json</name><type>json</type></property>
  <property nid="20"><name>range</name><type min="-1" max="1" step="0.1">range</type></property>
  <property nid="21"><name>vec2</name><type>vec2</type></property>
  <property nid="22"><name>vec3</name><type min="0" max="255" bits="8">vec3</type></property>
  <property nid="23"><name>quat</name><type>quat</type></property>
  <property nid="24"><name>quat_2</name><type bits="10">quat</type></property>
  <property nid="25"><name>enum</name><type values="walk idle run">enum</type></property>
  <property nid="26"><name>list</name><type of="bool">list</type></property>
  <property nid="27"><name>list_2</name><type of="string">list</type></property>
  <optional><property nid="100"><name>absent</name><type>bool</type></property></optional>
  <optional><property nid="101"><semantic>size</semantic><name>größe</name><type>uint8</type></property></optional>
  <switch>
    <property nid="200"><name>twin</name><type>uint8</type></property>
    <property nid="201"><name>twin</name><type>uint8</type></property>
    <property nid="300000"><name>other</name><type>bool</type></property>
  </switch>
</vwipschema>
