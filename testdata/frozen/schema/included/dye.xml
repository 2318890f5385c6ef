<vwipschema target="types">
  <struct name="dye"><property nid="1"><name>shade</name><type>uint8</type></property></struct>
</vwipschema>
