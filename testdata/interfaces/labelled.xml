<?xml version="1.0" encoding="UTF-8"?>
<!-- Has a name to show to people. -->
<vwipschema target="interface" id="urn:vwip:interface:labelled:1">
  <property>
    <semantic>labelname</semantic>
    <type>string</type>
  </property>
</vwipschema>
