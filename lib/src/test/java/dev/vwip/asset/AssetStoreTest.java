package dev.vwip.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetStoreTest {
    /** The SHA-256 of "abc", from FIPS 180. */
    private static final String ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    Path parent;

    private Path dir;
    private AssetStore store;

    @BeforeEach
    void open() throws IOException {
        dir = Files.createDirectories(parent.resolve("assets/props")).getParent();
        store = AssetStore.open(dir);
    }

    @Test
    void findsAFileAddedLaterByHashAndByName() throws IOException {
        assertThat(store.find(ABC)).isEmpty();
        Path file = Files.writeString(dir.resolve("props/old crate"), "abc");
        for (String key : List.of(ABC, "sha256:" + ABC, "props/old crate")) {
            assertThat(store.find(key)).contains(new Asset(ABC, 3, file.toRealPath()));
        }
    }

    @Test
    void followsChangesAndRenames() throws IOException {
        Path file = Files.writeString(dir.resolve("a"), "abc");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(store.find(ABC)).isPresent();
        Files.writeString(file, "abd");
        assertThat(store.find(ABC)).isEmpty();
        Files.writeString(file, "abc");
        assertThat(store.find("a").map(Asset::sha256)).contains(ABC);
        Path moved = Files.move(file, dir.resolve("b"));
        assertThat(store.find(ABC).map(Asset::file)).contains(moved.toRealPath());
        assertThat(store.find("a")).isEmpty();
    }

    @Test
    void givesNothingOutsideTheDirectoryOrHidden() throws IOException {
        Path outside = Files.writeString(parent.resolve("outside"), "abc");
        Files.writeString(dir.resolve(".hidden"), "abc");
        Files.createSymbolicLink(dir.resolve("link"), outside);
        Files.createSymbolicLink(dir.resolve("up"), parent);
        Files.createSymbolicLink(dir.resolve("shown"), dir.resolve(".hidden"));
        assertThat(List.of(
                        ABC, "../outside", outside.toString(), "link", "up/outside", ".hidden", "shown", "props", ""))
                .allSatisfy(key -> assertThat(store.find(key)).isEmpty());
    }

    @Test
    void followsALinkThatStaysInside() throws IOException {
        Files.createSymbolicLink(dir.resolve("latest"), Files.writeString(dir.resolve("props/v2"), "abc"));
        assertThat(store.find("latest").map(Asset::sha256)).contains(ABC);
    }

    @Test
    void opensOnlyADirectory() throws IOException {
        Path file = Files.writeString(dir.resolve("a"), "abc");
        assertThatThrownBy(() -> AssetStore.open(file)).hasMessage(file + ": is not a directory");
    }
}
