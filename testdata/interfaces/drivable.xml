<?xml version="1.0" encoding="UTF-8"?>
<!-- Is being driven: by which avatar, and how hard. -->
<vwipschema target="interface" id="urn:vwip:interface:drivable:1">
  <property>
    <semantic>driver</semantic>
    <type>uuid</type>
  </property>
  <property>
    <semantic>throttle</semantic>
    <type min="-1" max="1" step="0.01">range</type>
  </property>
</vwipschema>
