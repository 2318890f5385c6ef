<vwipschema target="entity" id="urn:vwip:frozen:includes" version="1.2">
  <doc>What the language has that leaves no trace in a table.</doc>
  <include href="included/slot.xml"/>
  <reserved nids="2 10-12" names="mana luck"/>
  <property nid="1"><name>held</name><doc>In the right hand.</doc><type>slot</type></property>
  <optional><property nid="3" deprecated="use held"><name>tint</name><type>dye</type></property></optional>
</vwipschema>
