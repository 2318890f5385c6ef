<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="entity" id="urn:vwip:test:pack" version="1.0">
  <doc>Of table format 2, with nothing that a bubble must protect.</doc>
  <struct name="slot">
    <property nid="1"><name>item</name><type max-length="32">string</type></property>
    <optional><property nid="2"><name>count</name><type>uint8</type></property></optional>
  </struct>
  <property nid="1"><name>bag</name><type of="slot" max-length="40">list</type><default>[]</default></property>
</vwipschema>
