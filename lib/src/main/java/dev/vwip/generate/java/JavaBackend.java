package dev.vwip.generate.java;

import dev.vwip.generate.outline.Backend;
import dev.vwip.generate.outline.Casing;
import dev.vwip.generate.outline.Outline;
import dev.vwip.io.BadInputException;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a class for each schema. Its runtime is this library. */
public final class JavaBackend implements Backend {
    static final Set<String> KEYWORDS = Set.of("""
            _ abstract assert boolean break byte case catch char class const continue default do double else enum \
            extends false final finally float for goto if implements import instanceof int interface long native new \
            null package private protected public return short static strictfp super switch synchronized this throw \
            throws transient true try void volatile while\
            """.split(" "));

    /** No nested type hides a class that the generated code uses. */
    private static final Naming NAMING = new Naming(
            Casing.PASCAL,
            Set.of(
                    "ArrayList",
                    "Base64",
                    "Boolean",
                    "Deprecated",
                    "Double",
                    "Float",
                    "Integer",
                    "LinkedHashMap",
                    "List",
                    "Long",
                    "Map",
                    "NoSuchElementException",
                    "PayloadReader",
                    "PayloadWriter",
                    "Scale",
                    "String",
                    "Table"),
            Set.of("Class", "Redacted"),
            Set.of());

    private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7f]");

    private final String packageName;
    private final Set<String> entities;

    /**
     * @param packageName may be empty
     * @param entities the classes that are generated together, which hide others of their names
     */
    public JavaBackend(String packageName, Set<String> entities) {
        if (Arrays.stream(packageName.split("\\.")).anyMatch(KEYWORDS::contains)) {
            throw new BadInputException("the package " + packageName + " has a keyword of Java in it");
        }
        this.packageName = packageName;
        this.entities = entities;
    }

    @Override
    public Naming naming() {
        return NAMING;
    }

    @Override
    public String path(Outline outline) {
        return (packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/")
                + outline.entity().name() + ".java";
    }

    @Override
    public Map<String, String> runtime() {
        return Map.of();
    }

    /** The text is ASCII, since javac 17 reads a file in the encoding of the machine. */
    @Override
    public String source(Outline outline) {
        JavaImports imports = new JavaImports(entities);
        String body = new JavaClassText(outline, imports).write();
        String text = "// " + outline.header() + "\n\n"
                + (packageName.isEmpty() ? "" : "package " + packageName + ";\n\n")
                + String.join("\n", imports.lines()) + "\n\n" + body;
        return NOT_ASCII.matcher(text).replaceAll(found -> escape(found.group()));
    }

    private static String escape(String character) {
        StringBuilder escapes = new StringBuilder();
        character.chars().forEach(unit -> escapes.append("\\\\u%04x".formatted(unit)));
        return escapes.toString();
    }
}
