package dev.vwip.load.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvRowsTest {
    private static List<Map<String, String>> read(String text, String charset) throws IOException {
        return CsvRows.read("a.csv", new ByteArrayInputStream(text.getBytes(charset)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user,home town\nada,\"Åre, SE\"\nbob,\n",
                "\ufeffuser;home-town\r\nada;Åre, SE\r\nbob;\r\n;\r\n",
                "\n user \t home town\t\n\nada\t Åre, SE \t\nbob\t\t",
                "sep=;\n\"user\";\"home town\"\r\"ada\";\"Åre, SE\"\r\"bob\";\"\""
            })
    void readsWhatSpreadsheetsSave(String text) throws IOException {
        List<Map<String, String>> rows =
                List.of(Map.of("user", "ada", "home_town", "Åre, SE"), Map.of("user", "bob", "home_town", ""));
        assertThat(read(text, "UTF-8")).isEqualTo(rows);
        assertThat(read(text.replace("\ufeff", ""), "UTF-16")).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            a,b/1,2/3 => a.csv:3: this row has 1 value, and line 1 names 2 columns
            Accounts,/a,b/1,2 => a.csv:2: this row has 2 values, and line 1 names 1 column
            a,A/1,2 => a.csv:1: two columns are named
            1,2/3,4 => a.csv:1: the first row must name the columns
            group,b/1,2 => a.csv:1: the first row must name the columns: $group is set by vwip itself
            a,b/1,2/"3,4/5,6 => a.csv:3: a quote is not closed
            a,b => a.csv: it needs a row that names the columns
            a,b/x,1/Total,1/, => a.csv:3: the last row looks like totals
            a,b,c/,-,(kg)/x,1,2 => a.csv:2: this row looks like the columns' units
            ,Account/a,b/1,2 => a.csv:1: the first row must name the columns: column 1 has no name
            a/1/2\0x => a.csv:3: this is not UTF-8 text, since it has a NUL
            a/é => a.csv: this is not UTF-8 text
            """)
    void aMistakeIsReportedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('/', '\n') + "\n", "ISO-8859-1"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void whatOnlyLooksLikeTotalsOrUnitsCanBeMoved() throws IOException {
        assertThat(read("a\nx\ntotal\n-\n", "UTF-8")).map(row -> row.get("a")).containsExactly("x", "total", "-");
    }

    @Test
    void survivesMutations() throws IOException {
        for (byte[] mutant : Mutations.of(Files.readAllBytes(TestFiles.testdata("scenarios/shoppers.csv")), 1000)) {
            CsvFuzzer.fuzzerTestOneInput(mutant);
        }
    }
}
