<?xml version="1.0" encoding="UTF-8"?>
<!-- A thing that stands in the world: a crate, a door, a lamp. -->
<vwipschema target="entity" id="urn:vwip:schema:prop" version="1.0" compatible="1.0">
  <required>
    <property nid="1">
      <semantic>labelname</semantic>
      <name>name</name>
      <type>string</type>
    </property>
    <property nid="2">
      <semantic>mesh</semantic>
      <name>mesh</name>
      <type href="urn:vwip:blat:1">mesh</type>
    </property>
    <optional>
      <property nid="3">
        <semantic>open</semantic>
        <name>open</name>
        <type>bool</type>
      </property>
    </optional>
    <optional>
      <property nid="4">
        <semantic>tint</semantic>
        <name>color</name>
        <type>color</type>
      </property>
    </optional>
    <optional>
      <property nid="5">
        <semantic>scale</semantic>
        <name>scale</name>
        <type>vec3</type>
      </property>
    </optional>
    <!-- A light has both of these or neither. -->
    <optional>
      <property nid="6">
        <semantic>lightcolor</semantic>
        <name>light</name>
        <type>color</type>
      </property>
      <property nid="7">
        <semantic>lightlevel</semantic>
        <name>brightness</name>
        <type min="0" max="1" step="0.01">range</type>
      </property>
    </optional>
    <optional>
      <property nid="8">
        <semantic>idlesound</semantic>
        <name>sound</name>
        <type>sound</type>
      </property>
    </optional>
    <optional>
      <property nid="9">
        <semantic>tags</semantic>
        <name>tags</name>
        <type of="string">list</type>
      </property>
    </optional>
    <optional>
      <property nid="10">
        <semantic>userdata</semantic>
        <name>data</name>
        <type>json</type>
      </property>
    </optional>
  </required>
</vwipschema>
