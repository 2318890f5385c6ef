package dev.vwip.table.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path such as {@code bag.3.count}, split after its first step. The schema says where a step ends, since names and keys
 * may have dots of their own.
 *
 * @param rest null where the step is the whole path
 */
public record PropertyPath(String step, @Nullable String rest) {
    /** After an index, it stands for that element and all that follow. */
    static final String ONWARDS = "-";

    private static final Pattern ESCAPE = Pattern.compile("\\\\([.\\\\])");

    /** The step is the longest name that fits. */
    static PropertyPath in(Layout layout, String path) {
        if (layout.byName.containsKey(path)) {
            return new PropertyPath(path, null);
        }
        for (int dot = path.lastIndexOf('.', Lexicon.MAX_NAME); dot > 0; dot = path.lastIndexOf('.', dot - 1)) {
            List<FieldLayout> named = layout.byName.get(path.substring(0, dot));
            if (named != null && named.stream().anyMatch(FieldLayout::hasParts)) {
                return new PropertyPath(path.substring(0, dot), path.substring(dot + 1));
            }
        }
        int dot = path.indexOf('.');
        FieldLayout first =
                layout.named(dot > 0 ? path.substring(0, dot) : path).get(0);
        throw first.blame(noParts(first, path.substring(dot + 1)));
    }

    /** The step is an index or a key. A key before further steps needs a backslash before each dot of its own. */
    static PropertyPath in(FieldLayout container, String path) {
        int end = container.kind == Kind.MAP && container.element().kind != Kind.STRUCT ? path.length() : 0;
        while (end < path.length() && path.charAt(end) != '.') {
            end += path.charAt(end) == '\\' ? 2 : 1;
        }
        String step =
                ESCAPE.matcher(path.substring(0, Math.min(end, path.length()))).replaceAll("$1");
        return new PropertyPath(step, end < path.length() ? path.substring(end + 1) : null);
    }

    /** A key as the step of a path. */
    static String escape(String key) {
        return key.replace("\\", "\\\\").replace(".", "\\.");
    }

    static int index(String step) {
        int index = Lexicon.number(step);
        if (index < 0) {
            throw new BadInputException("a list takes an index from 0, not '" + JsonText.shorten(step) + "'");
        }
        return index;
    }

    static BadInputException noParts(FieldLayout field, String part) {
        return new BadInputException("a value of the type " + JsonText.shorten(field.type.toString()) + " has no part '"
                + JsonText.shorten(part) + "'");
    }

    /** A field that a path leads to, and how to find its value in the decoded values of the root. */
    record Target(FieldLayout field, UnaryOperator<JsonNode> locator) {}

    /** What a path may stand for, which is several fields where the arms of a switch share a name. */
    static List<Target> targets(Layout layout, String path) {
        return targets(layout, path, UnaryOperator.identity());
    }

    private static List<Target> targets(Layout layout, String path, UnaryOperator<JsonNode> struct) {
        PropertyPath split = in(layout, path);
        List<Target> found = new ArrayList<>();
        BadInputException failure = null;
        for (FieldLayout field : layout.named(split.step)) {
            try {
                found.addAll(below(new Target(field, root -> struct.apply(root).path(split.step)), split.rest));
            } catch (BadInputException e) {
                failure = field.blame(e);
            }
        }
        if (failure != null && found.isEmpty()) {
            throw failure;
        }
        return found;
    }

    private static List<Target> below(Target at, @Nullable String path) {
        if (path == null) {
            return List.of(at);
        } else if (!at.field.hasParts()) {
            throw noParts(at.field, path);
        } else if (at.field.kind == Kind.STRUCT) {
            return targets(at.field.struct(), path, at.locator);
        }
        PropertyPath split = in(at.field, path);
        UnaryOperator<JsonNode> part = root -> at.locator.apply(root).path(split.step);
        if (at.field.kind == Kind.LIST) {
            int index = index(
                    path.endsWith(ONWARDS) && split.rest == null ? path.substring(0, path.length() - 1) : split.step);
            part = root -> at.locator.apply(root).path(index);
        }
        return below(new Target(at.field.element(), part), split.rest);
    }

    /** The value at a path in decoded values, or a missing node. */
    public static JsonNode get(Layout layout, JsonNode values, String path) {
        return targets(layout, path).stream()
                .map(target -> target.locator.apply(values))
                .filter(value -> !value.isMissingNode())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
