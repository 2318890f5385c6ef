<?xml version="1.0" encoding="UTF-8"?>
<!-- Something to ride in. It has wheels, wings or a hull, and each has properties of its own. -->
<vwipschema target="entity" id="urn:vwip:schema:vehicle" version="1.0" compatible="1.0">
  <interface restriction="required">urn:vwip:interface:labelled:1</interface>
  <interface restriction="required">urn:vwip:interface:visible:1</interface>
  <interface restriction="optional">urn:vwip:interface:drivable:1</interface>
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
    <property nid="3">
      <semantic>fuel</semantic>
      <name>fuel</name>
      <type min="0" max="1" bits="8">range</type>
    </property>
    <switch>
      <required>
        <property nid="10">
          <semantic>wheelangle</semantic>
          <name>steering</name>
          <type min="-45" max="45" step="0.5">range</type>
        </property>
        <property nid="11">
          <semantic>gear</semantic>
          <name>gear</name>
          <type values="reverse neutral drive park">enum</type>
        </property>
        <optional>
          <property nid="12">
            <semantic>headlights</semantic>
            <name>headlights</name>
            <type>bool</type>
          </property>
        </optional>
      </required>
      <required>
        <property nid="20">
          <semantic>controlsurfaces</semantic>
          <name>stick</name>
          <type min="-1" max="1" step="0.01">vec2</type>
        </property>
        <property nid="21">
          <semantic>landinggear</semantic>
          <name>wheels_down</name>
          <type>bool</type>
        </property>
      </required>
      <property nid="30">
        <semantic>rudderangle</semantic>
        <name>rudder</name>
        <type min="-35" max="35" step="0.5">range</type>
      </property>
    </switch>
    <optional>
      <property nid="4">
        <semantic>driver</semantic>
        <name>driver</name>
        <type>uuid</type>
      </property>
      <property nid="5">
        <semantic>throttle</semantic>
        <name>throttle</name>
        <type min="-1" max="1" step="0.01">range</type>
      </property>
    </optional>
    <optional>
      <property nid="6">
        <semantic>passengers</semantic>
        <name>passengers</name>
        <type of="uuid">list</type>
      </property>
    </optional>
    <optional>
      <property nid="7">
        <semantic>idlesound</semantic>
        <name>engine</name>
        <type>sound</type>
      </property>
    </optional>
  </required>
</vwipschema>
