<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="entity" id="urn:vwip:example:hero" version="1.0">
  <doc>A player's character.</doc>
  <include href="items.xml"/>
  <reserved nids="4" names="mana"/>
  <property nid="1">
    <name>name</name>
    <type max-length="24">string</type>
  </property>
  <property nid="2">
    <name>bag</name>
    <type of="slot" max-length="40">list</type>
    <default>[]</default>
  </property>
  <property nid="3">
    <name>mood</name>
    <doc>What the face shows.</doc>
    <type values="calm angry other" fallback="other">enum</type>
    <default>calm</default>
  </property>
  <property nid="5">
    <name>scores</name>
    <doc>The best score in each game.</doc>
    <type of="int32">map</type>
    <default>{}</default>
  </property>
  <property nid="6" visibility="owner" writer="bubble">
    <name>coins</name>
    <type>uint32</type>
    <default>0</default>
  </property>
  <optional>
    <property nid="7" deprecated="use bag">
      <name>held</name>
      <type>slot</type>
    </property>
  </optional>
</vwipschema>
