<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="types">
  <struct name="slot">
    <doc>A stack of one kind of item.</doc>
    <property nid="1">
      <name>item</name>
      <type max-length="32">string</type>
    </property>
    <optional>
      <property nid="2">
        <name>count</name>
        <type>uint8</type>
      </property>
    </optional>
  </struct>
</vwipschema>
