package dev.vwip.web.gateway;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.table.Table;
import dev.vwip.wire.Ids;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;

/** The schemas that users may name. No name is ever looked for on disk. */
final class SchemaCatalog {
    private final Map<String, Table> byName;
    private final Function<UUID, Optional<Table>> inBubble;

    SchemaCatalog(Map<String, Table> byName, Function<UUID, Optional<Table>> inBubble) {
        this.inBubble = inBubble;
        this.byName = new TreeMap<>(byName);
    }

    /**
     * Finds one by its file's name, its id, which gives the highest version, or its fingerprint.
     *
     * @param inView is asked for a fingerprint that no file has, before the bubble is
     */
    Table find(String name, Function<UUID, Optional<Table>> inView) {
        Optional<UUID> fingerprint = Ids.parse(name);
        return Optional.ofNullable(byName.get(name))
                .or(() -> byName.values().stream()
                        .filter(table -> fingerprint.equals(Optional.of(table.fingerprint()))
                                || (!name.isEmpty()
                                        && name.equals(table.schema().id())))
                        .max(Comparator.comparing(table -> table.schema().version())))
                .or(() -> fingerprint.flatMap(inView))
                .or(() -> fingerprint.flatMap(inBubble))
                .orElseThrow(() -> new BadInputException("there is no schema " + Excerpt.quoted(name)
                        + (byName.isEmpty()
                                ? "; the bubble was started without --schemas"
                                : NearMiss.hint(name, byName.keySet()))));
    }

    void list(ArrayNode into) {
        byName.forEach((name, table) -> into.add(SchemaJson.identify(table).put("name", name)));
    }
}
