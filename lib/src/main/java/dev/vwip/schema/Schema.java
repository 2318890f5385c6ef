package dev.vwip.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.check.Clash;
import dev.vwip.schema.check.NormalForm;
import dev.vwip.schema.syntax.Lexicon;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * An entity's schema, checked and in normal form: schemas that mean the same are equal, however they were written.
 *
 * @param id the URI that says whose schema this is, or empty
 * @param compatible the oldest version that this one works with
 * @param interfaces by URI
 */
public record Schema(
        String id, Version version, Version compatible, SortedMap<String, Restriction> interfaces, Group root) {
    public static final int MAX_PROPERTIES = 1024;
    public static final int MAX_INTERFACES = 64;
    /** How deeply groups may nest. */
    public static final int MAX_DEPTH = 32;

    /** How many bytes its names, semantics, URIs and enum values may have together, so that its table can be sent. */
    static final int MAX_TEXT_BYTES = 80 << 10;

    /** How much of an interface a schema promises. */
    public enum Restriction {
        /** All of it or none, in each variant. */
        OPTIONAL,
        /** All of it, in every variant. */
        REQUIRED
    }

    /** Throws {@link BadInputException} where the parts break a rule of the language. */
    public Schema {
        checkHeader(id, version, compatible, interfaces);
        checkDepth(root, 0);
        checkProperties(root);
        checkCount(textBytes(id, interfaces.keySet(), root), MAX_TEXT_BYTES, "bytes of names, URIs and enum values");
        interfaces = Collections.unmodifiableSortedMap(new TreeMap<>(interfaces));
        root = NormalForm.of(root);
    }

    private static void checkHeader(
            String id, Version version, Version compatible, SortedMap<String, Restriction> interfaces) {
        checkOptionalUri(id);
        if (compatible.compareTo(version) > 0) {
            throw new BadInputException("compatible " + compatible + " is newer than version " + version);
        }
        checkCount(interfaces.size(), MAX_INTERFACES, "interfaces");
        for (String uri : interfaces.keySet()) {
            Lexicon.uri(uri);
        }
    }

    private static void checkDepth(Group group, int depth) {
        checkCount(depth, MAX_DEPTH, "levels of groups");
        for (Choice choice : group.choices()) {
            for (Group arm : choice.arms()) {
                checkDepth(arm, depth + 1);
            }
        }
    }

    private static void checkProperties(Group root) {
        List<Property> properties = root.allProperties();
        checkCount(properties.size(), MAX_PROPERTIES, "properties");
        for (Property property : properties) {
            Lexicon.name(property.name());
            checkOptionalUri(property.semantic());
            checkOptionalUri(property.href());
            if (property.nid() < 1) {
                throw new BadInputException("a nid is 1 or more, not " + property.nid());
            }
        }
        refuse(Clash.ofNids(root), "nid");
        refuse(Clash.ofNames(root), "name");
    }

    private static int textBytes(String id, Set<String> interfaces, Group root) {
        StringBuilder text = new StringBuilder(id).append(String.join(" ", interfaces));
        for (Property property : root.allProperties()) {
            text.append(property.name()).append(property.semantic()).append(property.href());
            Type type = property.type() instanceof Type.ListOf list ? list.element() : property.type();
            if (type instanceof Type.Enumeration enumeration) {
                text.append(String.join("  ", enumeration.values()));
            }
        }
        return text.toString().getBytes(UTF_8).length;
    }

    private static void refuse(List<Clash> clashes, String what) {
        if (!clashes.isEmpty()) {
            throw new BadInputException(
                    clashes.get(0).one() + " and " + clashes.get(0).other() + " share a " + what);
        }
    }

    private static void checkOptionalUri(String text) {
        if (!text.isEmpty()) {
            Lexicon.uri(text);
        }
    }

    private static void checkCount(int count, int most, String what) {
        if (count > most) {
            throw new BadInputException("a schema may have " + most + " " + what + " at most");
        }
    }
}
