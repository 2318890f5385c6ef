package dev.vwip.yaml;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** A value in a YAML file that knows its line. Whatever is wrong with it is a {@link BadInputException} that says so. */
public record YamlValue(String file, Node node) {
    private static final int MAX_CHARACTERS = 1 << 18;
    private static final int MAX_ALIASES = 1000;
    private static final int MAX_MERGE_DEPTH = 50;

    /** Nothing is constructed from the text: tags mean nothing, and every scalar is read as it was typed. */
    public static YamlValue read(String file, InputStream bytes) throws IOException {
        String text = text(file, bytes);
        try {
            LoaderOptions limits = new LoaderOptions();
            limits.setMaxAliasesForCollections(MAX_ALIASES);
            Node root = new Yaml(limits).compose(new StringReader(text));
            if (root == null) {
                throw new BadInputException(file + ":1: the file is empty");
            }
            return new YamlValue(file, root);
        } catch (MarkedYAMLException e) {
            Mark start = e.getContextMark();
            String within = start == null ? "" : " (" + e.getContext() + " from line " + (start.getLine() + 1) + ")";
            int odd = text.indexOf(":\u00a0");
            String hint = odd < 0
                    ? ""
                    : "; on line " + text.substring(0, odd + 1).lines().count() + " a no-break space follows a colon";
            throw new BadInputException(
                    file + ":" + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem() + within + hint, e);
        } catch (ReaderException e) {
            long line = 1
                    + text.codePoints()
                            .takeWhile(StreamReader::isPrintable)
                            .filter(c -> c == '\n')
                            .count();
            throw new BadInputException(file + ":" + line + ": YAML does not allow a control character here", e);
        } catch (YAMLException | NumberFormatException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    private static String text(String file, InputStream bytes) throws IOException {
        char[] text = new char[MAX_CHARACTERS + 1];
        try {
            int length = IOUtils.read(TypedText.reader(bytes), text);
            if (length > MAX_CHARACTERS) {
                throw new BadInputException(file + ": a YAML file has at most 262,144 characters");
            }
            return new String(text, 0, length);
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": this is not UTF-8 text; save it as UTF-8", e);
        }
    }

    public int line() {
        return node.getStartMark().getLine() + 1;
    }

    public BadInputException blame(String message) {
        return new BadInputException(file + ":" + line() + ": " + message);
    }

    /** Makes something of it, and blames it for an {@link IllegalArgumentException}. */
    public <T> T check(Supplier<T> making) {
        try {
            return making.get();
        } catch (IllegalArgumentException e) {
            throw blame(String.valueOf(e.getMessage()));
        }
    }

    public <T> T as(Function<String, T> reading) {
        return check(() -> reading.apply(text().strip()));
    }

    /** Reads true and false in any of YAML's spellings and in any case, for {@link #as}. */
    public static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("'" + text + "' is not true or false");
        };
    }

    public String text() {
        if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            return scalar.getValue();
        }
        throw blame(node instanceof ScalarNode ? "a value is missing" : "expected a single value here");
    }

    /** Whether it is YAML's word for nothing: {@code ~} or {@code null} without quotes, or no text at all. */
    public boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    /** As {@link #text}, where nothing, or only space, is a value too. */
    public String textOrEmpty() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : text();
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Whether it was written after {@code |}, which keeps its lines apart. */
    public boolean isLiteralBlock() {
        return node instanceof ScalarNode scalar && scalar.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL;
    }

    public boolean spansLines() {
        return node.getEndMark().getLine() > node.getStartMark().getLine();
    }

    public List<YamlValue> list(String what, int most) {
        if (!(node instanceof SequenceNode list)) {
            throw blame(what + " must be a list, with a '- ' before each item");
        }
        if (list.getValue().size() > most) {
            throw blame(what + " can have at most " + most + " items");
        }
        return list.getValue().stream().map(item -> new YamlValue(file, item)).toList();
    }

    public boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** Its values in the order of the file, then those that it merges. A key that is unknown or repeated is a mistake. */
    public Map<String, YamlValue> keys(String what, List<String> known) {
        return keys(what, known, (key, value) -> false);
    }

    /** The same, less the unknown keys that {@code spare} allows. */
    public Map<String, YamlValue> keys(String what, List<String> known, BiPredicate<String, YamlValue> spare) {
        if (!isMapping()) {
            throw blame(what + " must have 'key: value' lines; its keys are " + String.join(", ", known));
        }
        Map<String, YamlValue> values = new LinkedHashMap<>();
        for (NodeTuple entry : merged()) {
            YamlValue key = new YamlValue(file, entry.getKeyNode());
            YamlValue value = new YamlValue(file, entry.getValueNode());
            if (known.contains(key.text())) {
                values.put(key.text(), value);
            } else if (!spare.test(key.text(), value)) {
                String hint = NearMiss.hint(key.text(), known);
                throw key.blame(what + " has no key '" + key.text() + "'"
                        + (hint.isEmpty() ? "; it has " + String.join(", ", known) : hint));
            }
        }
        return values;
    }

    /** The values of a mapping whose keys are the user's own. */
    public Map<String, YamlValue> entries(String what) {
        if (!isMapping()) {
            throw blame(what + " must have 'key: value' lines");
        }
        Map<String, YamlValue> values = new LinkedHashMap<>();
        merged().forEach(entry ->
                values.put(new YamlValue(file, entry.getKeyNode()).text(), new YamlValue(file, entry.getValueNode())));
        return values;
    }

    private Collection<NodeTuple> merged() {
        Map<String, NodeTuple> entries = new LinkedHashMap<>();
        mergeInto(entries, Collections.newSetFromMap(new IdentityHashMap<>()), 0);
        return entries.values();
    }

    /** A mapping's own keys win over those that {@code <<} brings, and of those the earlier win. */
    private void mergeInto(Map<String, NodeTuple> entries, Set<Node> visited, int depth) {
        if (!(node instanceof MappingNode mapping) || depth > MAX_MERGE_DEPTH) {
            throw blame("'<<' takes a mapping such as *name, or a list of them, nested at most 50 deep");
        } else if (!visited.add(node)) {
            return;
        }
        Set<String> own = new HashSet<>();
        List<YamlValue> sources = List.of();
        for (NodeTuple entry : mapping.getValue()) {
            YamlValue key = new YamlValue(file, entry.getKeyNode());
            YamlValue value = new YamlValue(file, entry.getValueNode());
            if (!own.add(key.text())) {
                throw key.blame("'" + key.text() + "' is given twice");
            } else if (key.node.getTag().equals(Tag.MERGE)) {
                sources = value.isList() ? value.list("'<<'", MAX_ALIASES) : List.of(value);
            } else {
                entries.putIfAbsent(key.text(), entry);
            }
        }
        sources.forEach(source -> source.mergeInto(entries, visited, depth + 1));
    }
}
