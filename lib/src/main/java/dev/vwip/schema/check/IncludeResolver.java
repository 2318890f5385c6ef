package dev.vwip.schema.check;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.GrammarFilter;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows {@code <include>} elements to types documents, and reads each of those once. */
final class IncludeResolver {
    /** How many files one may include, directly or not. */
    static final int MAX_FILES = 256;

    private final IncludeSource source;
    private final Map<Path, SchemaFile> read = new HashMap<>();
    /** The files that are being read, each included by the one before. */
    private final List<Path> open = new ArrayList<>();

    private int readForThisDocument;

    IncludeResolver(IncludeSource source) {
        this.source = source;
    }

    /** The document that an element names, or null after reporting why there is none. */
    @Nullable
    SchemaFile resolve(SchemaXml.Leaf include, FileFindings findings, Function<FileFindings, SchemaFile> parser) {
        String href = include.attribute("href");
        if (href == null) {
            findings.atTag(include, SchemaRule.MISSING_ATTRIBUTE, "<include> needs a file, such as href=\"items.xml\"");
            return null;
        }
        int depth = open.size();
        try {
            open.add(Path.of(findings.file));
            return follow(open.get(depth).resolveSibling(relative(href)).normalize(), include, findings, parser);
        } catch (BadInputException | InvalidPathException e) {
            findings.atAttribute(include, "href", SchemaRule.INVALID_INCLUDE, String.valueOf(e.getMessage()));
            return null;
        } finally {
            open.subList(depth, open.size()).clear();
        }
    }

    static void tooMany(SchemaXml.Leaf include, FileFindings findings) {
        findings.atAttribute(
                include,
                "href",
                SchemaRule.LIMIT,
                "a schema may include " + MAX_FILES + " files at most, directly or not");
    }

    void startDocument() {
        readForThisDocument = 0;
    }

    private static String relative(String href) {
        if (href.isEmpty() || href.startsWith("/") || href.contains(":") || href.contains("\\")) {
            throw new BadInputException(
                    Lexicon.quote(href) + " is not a relative path with '/' between its parts, such as"
                            + " ../shared/items.xml; only local files are included");
        }
        return href;
    }

    private @Nullable SchemaFile follow(
            Path file, SchemaXml.Leaf include, FileFindings findings, Function<FileFindings, SchemaFile> parser) {
        List<Path> cycle =
                open.stream().dropWhile(other -> !key(other).equals(key(file))).toList();
        if (!cycle.isEmpty()) {
            String chain = cycle.stream().map(Path::toString).collect(Collectors.joining(" -> "));
            findings.atAttribute(
                    include, "href", SchemaRule.INCLUDE_CYCLE, "a file includes itself: " + chain + " -> " + file);
            return null;
        }
        if (!read.containsKey(key(file)) && ++readForThisDocument > MAX_FILES) {
            tooMany(include, findings);
            return null;
        }
        try {
            return types(file, parser);
        } catch (IOException e) {
            findings.atAttribute(
                    include, "href", SchemaRule.UNRESOLVED_INCLUDE, "cannot include " + file + ": " + why(e));
            return null;
        }
    }

    /** Nothing of a file that is no schema document gets into a finding. */
    private SchemaFile types(Path file, Function<FileFindings, SchemaFile> parser) throws IOException {
        SchemaFile document = read.get(key(file));
        if (document == null) {
            FileFindings text = FileFindings.decode(file.toString(), source.read(file));
            if (!text.source.rootName().equals(GrammarFilter.ROOT)) {
                throw text.source.text().isBlank() ? new BadInputException(file + " is empty") : notTypes(file);
            }
            document = parser.apply(text);
            read.put(key(file), document);
        }
        if (document.content != null && !document.isTypes()) {
            throw notTypes(file);
        }
        return document;
    }

    private static BadInputException notTypes(Path file) {
        return new BadInputException(
                file + " cannot be included: it must be UTF-8, with the root <vwipschema target=\"types\">");
    }

    private static String why(IOException e) {
        if (e instanceof NoSuchFileException || e instanceof AccessDeniedException) {
            return e instanceof NoSuchFileException ? "there is no such file" : "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException failure ? failure.getReason() : e.getMessage());
    }

    private static Path key(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
