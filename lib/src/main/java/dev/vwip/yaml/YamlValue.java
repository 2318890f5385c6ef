package dev.vwip.yaml;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** A value in a YAML file that knows its line. Whatever is wrong with it is a {@link BadInputException} that says so. */
public record YamlValue(String file, Node node) {
    private static final int MAX_CHARACTERS = 1 << 18;

    /** Nothing is constructed from the text: tags mean nothing, and every scalar is read as it was typed. */
    public static YamlValue read(String file, InputStream bytes) throws IOException {
        String text = text(file, bytes);
        try {
            Node root = new Yaml().compose(new StringReader(text));
            if (root == null) {
                throw new BadInputException(file + ":1: the file is empty");
            }
            return new YamlValue(file, root);
        } catch (MarkedYAMLException e) {
            Mark start = e.getContextMark();
            String within = start == null ? "" : " (" + e.getContext() + " from line " + (start.getLine() + 1) + ")";
            throw new BadInputException(
                    file + ":" + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem() + within, e);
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

    public String text() {
        if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            return scalar.getValue();
        }
        throw blame(node instanceof ScalarNode ? "a value is missing" : "expected a single value here");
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

    /** Its values in the order of the file. A key that is unknown or repeated is a mistake. */
    public Map<String, YamlValue> keys(String what, List<String> known) {
        if (!(node instanceof MappingNode mapping)) {
            throw blame(what + " must have 'key: value' lines; its keys are " + String.join(", ", known));
        }
        Map<String, YamlValue> values = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            YamlValue key = new YamlValue(file, entry.getKeyNode());
            if (!known.contains(key.text())) {
                String hint = NearMiss.hint(key.text(), known);
                throw key.blame(what + " has no key '" + key.text() + "'"
                        + (hint.isEmpty() ? "; it has " + String.join(", ", known) : hint));
            }
            if (values.put(key.text(), new YamlValue(file, entry.getValueNode())) != null) {
                throw key.blame("'" + key.text() + "' is given twice");
            }
        }
        return values;
    }
}
