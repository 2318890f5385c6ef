<?xml version="1.0" encoding="UTF-8"?>
<!-- Can be drawn, from a BLAT mesh and perhaps a tint. -->
<vwipschema target="interface" id="urn:vwip:interface:visible:1">
  <property>
    <semantic>mesh</semantic>
    <type href="urn:vwip:blat:1">mesh</type>
  </property>
  <optional>
    <property>
      <semantic>tint</semantic>
      <type>color</type>
    </property>
  </optional>
</vwipschema>
