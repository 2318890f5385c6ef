package dev.vwip.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.Row;
import dev.vwip.bubble.Storage.Write;
import dev.vwip.io.BadInputException;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    private static final Path FROZEN = TestFiles.testdata("frozen/store-1.db");
    private static final Path FROZEN_EXPORT = TestFiles.testdata("frozen/store-1.jsonl");
    private static final Row BAN = new Row.Ban("eve", "spam", null);

    @TempDir
    Path scratch;

    private Path folder() {
        return scratch.resolve("a world?#%");
    }

    private Path frozenFolder() throws IOException {
        Files.copy(FROZEN, Files.createDirectory(folder()).resolve("world.db"));
        return folder();
    }

    private static String export(Path source) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Store.export(source, out);
        return out.toString(UTF_8);
    }

    private void importing(byte[] bytes) throws IOException {
        Store.importInto(folder(), "in", new ByteArrayInputStream(bytes));
    }

    private static List<Row> rows(Store store) {
        List<Row> rows = new ArrayList<>();
        store.storage().load(rows::add);
        return rows;
    }

    private static void commit(Store store, boolean deletes, List<Row> rows) {
        store.storage()
                .commit(rows.stream().map(row -> new Write(row, deletes)).toList())
                .join();
    }

    private void sql(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:sqlite:" + folder().resolve("world.db").toUri());
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void theFrozenStoreOpensWhole() throws IOException {
        assertThat(export(frozenFolder())).isEqualTo(Files.readString(FROZEN_EXPORT));
        try (Store store = Store.open(folder())) {
            Bubble bubble = new Bubble(store.configure(new BubbleConfig()));
            Snapshot crate = bubble.objects().get(0).object();

            assertThat(bubble.id()).hasToString("0b0bb1e0-0000-4000-8000-000000000001");
            assertThat(bubble.objects())
                    .hasSize(3)
                    .allMatch(resident -> resident.object().isPersistent());
            assertThat(crate.location()).isEqualTo(new Vec3(3, 0.1f, -0f));
            assertThat(crate.state().get("name").textValue()).isEqualTo("Kiste für Äpfel");
            assertThat(crate.metadata().get("lid", String.class)).contains("shut");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void anExportIsReadBackHoweverAnEditorSavedIt(String charset) throws IOException {
        String text = Files.readString(FROZEN_EXPORT);
        importing(("\ufeff" + text.replace("\n", " \r\n\r\n")).getBytes(charset));

        assertThat(export(folder())).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "vwip_store":1   | "vwip_store":2        | in:1: the format is version 2
            "kind":"bubble", | ``                    | in:1: 'kind' is missing
            "location":[3.0, | "location":[          | in:3: 'location' must be 3 finite numbers
            "location":[3.0, | "location":[1e60,     | in:3: 'location' must be 3 finite numbers
            "velocity"       | "speed"               | in:3: unknown key 'speed'
            "name":"crate"   | "name":"a crate with a very long name" | in:3:
            "mesh":          | "mess":               | in:3:
            -0000000000c2    | -0000000000c1         | in:4: an earlier line has the same object
            2030-01-31T      | 31.1.2030             | 'until' must be a time
            {"kind":"end"}   | ``                    | the export is cut short
            {"kind":"end"}   | {"kind":"end"} {}     | in:10:
            """)
    void aMistakeIsNamedAndNothingIsImported(String right, String wrong, String message) throws IOException {
        String text = Files.readString(FROZEN_EXPORT);

        assertThatThrownBy(() -> importing(text.replace(right, wrong).getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
        importing(text.getBytes(UTF_8));
        assertThat(export(folder())).isEqualTo(text);
    }

    @Test
    void importReplacesNoWorld() throws IOException {
        frozenFolder();
        assertThatThrownBy(() -> importing(Files.readAllBytes(FROZEN_EXPORT)))
                .hasMessageContaining("holds a world already");
        assertThatThrownBy(() -> importing(Files.readAllBytes(FROZEN)))
                .hasMessageContaining("is a backup, not an export");
    }

    @Test
    void theReaderSurvivesSeededDamage() throws IOException {
        byte[] sample = Files.readAllBytes(FROZEN_EXPORT);
        Random random = new Random(1);
        int read = 0;
        for (int i = 0; i < 2000; i++) {
            read += ExportFuzzer.reads(Mutations.of(sample, random, 1)) ? 1 : 0;
        }
        assertThat(read).isBetween(10, 1990);
    }

    @Test
    void everyKindOfRowIsDeletedAndWrittenAgain() throws IOException {
        try (Store store = Store.open(frozenFolder())) {
            List<Row> rows = rows(store);
            commit(store, true, rows);
            assertThat(rows(store)).isEmpty();
            commit(store, false, rows);
        }
        assertThat(export(folder())).isEqualTo(Files.readString(FROZEN_EXPORT));
    }

    @Test
    void aCommitThatFailsWritesNothingAndTheNextIsWhole() throws IOException {
        List<Row> rows;
        try (Store frozen = Store.open(frozenFolder())) {
            rows = rows(frozen);
        }
        try (Store store = Store.open(scratch.resolve("new"))) {
            List<Row> spoilt = Stream.concat(rows.stream(), Stream.of(new Row.UserRecord("zed", null)))
                    .toList();
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> commit(store, false, spoilt)).hasCauseInstanceOf(IOException.class);
                assertThat(export(scratch.resolve("new"))).hasLineCount(2);
            }
            commit(store, false, rows);
        }
        try (Store store = Store.open(scratch.resolve("new"))) {
            assertThat(rows(store)).isEqualTo(rows);
        }
    }

    @Test
    void everyCommitIsFlushedToTheDisk() throws SQLException {
        try (Database database = Database.forWriting(scratch.resolve("world.db"))) {
            List<String> settings = new ArrayList<>();
            for (String pragma : List.of("journal_mode", "synchronous", "fullfsync")) {
                database.query("PRAGMA " + pragma, row -> settings.add(row.getString(1)));
            }
            assertThat(settings).containsExactly("wal", "2", "1");
        }
    }

    @Test
    void anExportIsOfOneMomentAndHoldsNoCommitUp() throws IOException {
        try (Store store = Store.open(frozenFolder())) {
            List<Row> rows = rows(store);
            ByteArrayOutputStream stalled = new ByteArrayOutputStream() {
                @Override
                public synchronized void write(byte[] bytes, int offset, int length) {
                    commit(store, true, rows);
                    super.write(bytes, offset, length);
                }
            };
            Store.export(folder(), stalled);

            assertThat(stalled.toString(UTF_8)).isEqualTo(Files.readString(FROZEN_EXPORT));
            assertThat(rows(store)).isEmpty();
        }
    }

    @Test
    void aBackupHasWhatIsOnlyInTheLog() throws IOException {
        Path backup = scratch.resolve("backup.db");
        try (Store store = Store.open(folder());
                OutputStream out = Files.newOutputStream(backup)) {
            commit(store, false, List.of(BAN));
            Store.backup(folder(), out);
        }
        assertThat(export(backup)).contains("spam").isEqualTo(export(folder()));
    }

    @Test
    void aFolderHasOneBubbleAndKeepsItsId() throws IOException {
        UUID id;
        try (Store store = Store.open(folder())) {
            id = store.bubbleId();
            assertThatThrownBy(() -> Store.open(folder().resolve(".")))
                    .hasMessageContaining("is in use by another bubble");
        }
        assertThatThrownBy(() -> Store.open(folder(), new UUID(1, 1)))
                .hasMessageContaining("holds the world of bubble " + id);
        try (Store store = Store.open(folder())) {
            assertThat(store.bubbleId()).isEqualTo(id);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PRAGMA user_version = 2           | the format is version 2, and this vwip reads version 1
            PRAGMA application_id = 0         | is an SQLite database, but not a bubble's
            UPDATE objects SET body = x'0102' | is damaged
            UPDATE schemas SET vwt = x'0102'  | is damaged
            DELETE FROM bubble                | is damaged
            """)
    void aStoreThatCannotBeReadIsNamedAsSuch(String harm, String message) throws Exception {
        frozenFolder();
        sql(harm);

        assertThatThrownBy(() -> {
                    try (Store store = Store.open(folder())) {
                        rows(store);
                    }
                })
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anotherFileIsLeftAlone() throws IOException {
        Path file = Files.writeString(Files.createDirectory(folder()).resolve("world.db"), "notes ".repeat(100));

        assertThatThrownBy(() -> Store.open(folder())).hasMessageContaining("is not a bubble's store");
        assertThat(file).hasContent("notes ".repeat(100));
    }
}
