package dev.vwip.world.replica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.table.Table;
import org.junit.jupiter.api.Test;

class SharedTablesTest {
    private static Table table(int number) {
        String schema = """
                <vwipschema target="entity" id="urn:test:t%d" version="1.0" compatible="1.0"><required>
                  <property nid="1"><semantic>labelname</semantic><name>name</name><type>string</type></property>
                </required></vwipschema>""".formatted(number);
        return Table.parse("t.xml", schema.getBytes(UTF_8));
    }

    @Test
    void aConnectionCarries4096Tables() {
        SharedTables tables = new SharedTables(message -> {});
        for (int i = 1; i < 4096; i++) {
            tables.add(table(i));
        }
        assertThat(tables.hasRoomFor(table(4096))).isTrue();

        tables.add(table(4096));
        assertThat(tables.hasRoomFor(table(1))).isTrue();
        assertThat(tables.hasRoomFor(table(4097))).isFalse();
        assertThat(tables.isOverfull()).isFalse();

        tables.add(table(4097));
        assertThat(tables.isOverfull()).isTrue();
    }
}
