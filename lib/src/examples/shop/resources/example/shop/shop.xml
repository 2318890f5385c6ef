<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="entity" id="urn:vwip:example:shop" version="1.0">
  <property nid="1" writer="bubble">
    <name>stock</name>
    <doc>How many of each ware are left.</doc>
    <type of="uint8">map</type>
  </property>
  <property nid="2" writer="bubble" visibility="owner">
    <name>till</name>
    <doc>The coins that it has taken, which customers do not see.</doc>
    <type>uint32</type>
    <default>0</default>
  </property>
</vwipschema>
