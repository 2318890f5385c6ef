<vwipschema target="types">
  <include href="dye.xml"/>
  <struct name="slot">
    <reserved nids="2"/>
    <property nid="1"><name>item</name><type max-length="8">string</type></property>
    <property nid="3"><name>dye</name><type>dye</type><default>{"shade": 7}</default></property>
  </struct>
</vwipschema>
