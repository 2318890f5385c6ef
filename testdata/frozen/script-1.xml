<?xml version="1.0" encoding="UTF-8"?>
<vwipschema target="entity" id="urn:vwip:schema:frozen-script" version="1.0" compatible="1.0">
  <required>
    <property nid="1"><semantic>labelname</semantic><name>name</name><type>string</type></property>
    <property nid="2"><semantic>mesh</semantic><name>mesh</name><type>mesh</type></property>
    <optional>
      <property nid="3"><semantic>open</semantic><name>open</name><type>bool</type></property>
    </optional>
  </required>
</vwipschema>
