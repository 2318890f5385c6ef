<?xml version="1.0" encoding="UTF-8"?>
<!-- A participant's body. Only a name and a mesh are needed. -->
<vwipschema target="entity" id="urn:vwip:schema:avatar" version="1.0" compatible="1.0">
  <interface restriction="required">urn:vwip:interface:labelled:1</interface>
  <interface restriction="required">urn:vwip:interface:visible:1</interface>
  <interface restriction="optional">urn:vwip:interface:animated:1</interface>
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
        <semantic>idleanimation</semantic>
        <name>idle</name>
        <type href="urn:vwip:blat:1">animation</type>
      </property>
      <property nid="4">
        <semantic>walkanimation</semantic>
        <name>walk</name>
        <type href="urn:vwip:blat:1">animation</type>
      </property>
      <optional>
        <property nid="5">
          <semantic>runanimation</semantic>
          <name>run</name>
          <type href="urn:vwip:blat:1">animation</type>
        </property>
      </optional>
    </optional>
    <optional>
      <property nid="6">
        <semantic>health</semantic>
        <name>health</name>
        <type min="0" max="100" step="1">range</type>
      </property>
    </optional>
    <optional>
      <property nid="7">
        <semantic>stance</semantic>
        <name>stance</name>
        <type values="standing walking running crouching sitting flying">enum</type>
      </property>
    </optional>
    <optional>
      <property nid="8">
        <semantic>tint</semantic>
        <name>color</name>
        <type>color</type>
      </property>
    </optional>
    <optional>
      <property nid="9">
        <semantic>gaze</semantic>
        <name>gaze</name>
        <type bits="10">quat</type>
      </property>
    </optional>
    <optional>
      <property nid="10">
        <semantic>speaking</semantic>
        <name>speaking</name>
        <type>bool</type>
      </property>
    </optional>
    <optional>
      <property nid="11">
        <semantic>score</semantic>
        <name>score</name>
        <type>int32</type>
      </property>
    </optional>
    <optional>
      <property nid="12">
        <semantic>status</semantic>
        <name>status</name>
        <type>string</type>
      </property>
    </optional>
    <optional>
      <property nid="13">
        <semantic>helditem</semantic>
        <name>holding</name>
        <type>uuid</type>
      </property>
    </optional>
  </required>
</vwipschema>
