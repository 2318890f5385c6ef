<?xml version="1.0" encoding="UTF-8"?>
<!-- Can be shown standing and walking, and perhaps running. -->
<vwipschema target="interface" id="urn:vwip:interface:animated:1">
  <property>
    <semantic>idleanimation</semantic>
    <type href="urn:vwip:blat:1">animation</type>
  </property>
  <property>
    <semantic>walkanimation</semantic>
    <type href="urn:vwip:blat:1">animation</type>
  </property>
  <optional>
    <property>
      <semantic>runanimation</semantic>
      <type href="urn:vwip:blat:1">animation</type>
    </property>
  </optional>
</vwipschema>
