package dev.vwip.schema.git;

import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.git.GitObjects.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parses the files of revisions. Most are the same in many, and are parsed once. */
final class OldDocuments {
    private final Map<List<Object>, Optional<SchemaFile>> parsed = new HashMap<>();

    /** Nothing where the file is some other kind of XML. The loader must read includes from the file's revision. */
    Optional<SchemaFile> parse(Path file, Entry entry, SchemaLoader loader) throws IOException {
        List<Object> key = List.of(file, entry.id());
        Optional<SchemaFile> document = parsed.get(key);
        if (document == null) {
            document = loader.unlessForeign(file.toString(), entry.bytes()).stream()
                    .findFirst();
            if (document.map(old -> old.content)
                    .filter(content -> !content.root().includes.isEmpty())
                    .isEmpty()) {
                parsed.put(key, document);
            }
        }
        return document;
    }
}
