<?xml version="1.0" encoding="UTF-8"?>
<!-- A door that swings or slides. -->
<vwipschema target="entity" id="urn:example:door" version="1.0" compatible="1.0">
  <required>
    <property nid="1">
      <semantic>labelname</semantic>
      <name>name</name>
      <type>string</type>
    </property>
    <switch>
      <property nid="2">
        <semantic>hingeangle</semantic>
        <name>angle</name>
        <type min="0" max="120" step="1">range</type>
      </property>
      <property nid="3">
        <semantic>slideoffset</semantic>
        <name>offset</name>
        <type min="0" max="2" step="0.01">range</type>
      </property>
    </switch>
  </required>
</vwipschema>
