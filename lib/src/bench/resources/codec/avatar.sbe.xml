<?xml version="1.0" encoding="UTF-8"?>
<!-- The avatar of avatar.xml. The header is declared because SBE needs one, but is not sent. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.vwip.bench.codec.sbe" id="1" version="0">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="text">
      <type name="length" primitiveType="uint8"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>
  </types>
  <sbe:message name="Avatar" id="1">
    <field name="px" id="1" type="float"/>
    <field name="py" id="2" type="float"/>
    <field name="pz" id="3" type="float"/>
    <field name="vx" id="4" type="int16"/>
    <field name="vy" id="5" type="int16"/>
    <field name="vz" id="6" type="int16"/>
    <field name="qx" id="7" type="float"/>
    <field name="qy" id="8" type="float"/>
    <field name="qz" id="9" type="float"/>
    <field name="qw" id="10" type="float"/>
    <field name="health" id="11" type="uint8"/>
    <field name="height" id="12" type="float"/>
    <field name="stance" id="13" type="uint8"/>
    <field name="color" id="14" type="uint32"/>
    <field name="speaking" id="15" type="uint8"/>
    <field name="level" id="16" type="uint8"/>
    <field name="score" id="17" type="int32"/>
    <field name="joined" id="18" type="int64"/>
    <field name="team" id="19" type="uint16" presence="optional"/>
    <field name="holdingHigh" id="20" type="int64" presence="optional"/>
    <field name="holdingLow" id="21" type="int64" presence="optional"/>
    <data name="name" id="22" type="text"/>
    <data name="mesh" id="23" type="text"/>
  </sbe:message>
</sbe:messageSchema>
