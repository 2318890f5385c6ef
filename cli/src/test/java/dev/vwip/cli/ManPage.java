package dev.vwip.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes one command's manual page in roff. */
final class ManPage {
    private final CommandPage page;
    private final List<String> roff = new ArrayList<>();

    private ManPage(CommandPage page) {
        this.page = page;
    }

    static String of(CommandPage page) {
        ManPage man = new ManPage(page);
        man.title();
        man.synopsis();
        man.description();
        man.commands();
        man.arguments();
        man.examples();
        man.environment();
        man.exitStatus();
        man.seeAlso();
        return String.join("\n", man.roff) + "\n";
    }

    private void title() {
        add(".\\\" Generated from the command's definition; docs/development.md says how.");
        add(".TH " + page.name("-").toUpperCase(Locale.ROOT) + " 1 \"\" vwip \"vwip manual\"", ".nh", ".ad l");
        add(
                ".SH NAME",
                escape(page.name("-")) + " \\- "
                        + escape(Failures.uncapitalised(page.summary()).replaceFirst("\\.$", "")));
    }

    private void synopsis() {
        List<String> words = new ArrayList<>(List.of(bold(page.name(" ")), "[" + italic("OPTIONS") + "]"));
        page.options().stream()
                .filter(OptionSpec::required)
                .filter(option -> option.group() == null)
                .forEach(option -> words.add(bold(option.shortestName()) + " " + italic(option.paramLabel())));
        page.parameters().forEach(parameter -> words.add(label(parameter)));
        if (!page.children().isEmpty()) {
            words.add(italic("COMMAND"));
        }
        add(".SH SYNOPSIS", String.join(" ", words));
    }

    private void description() {
        add(".SH DESCRIPTION", escape(page.summary()));
        for (String paragraph : page.spec().usageMessage().description()) {
            prose(CommandPage.lines(paragraph));
        }
    }

    /** A line is a paragraph, except that indented lines keep their layout. */
    private void prose(List<String> lines) {
        for (String line : lines) {
            if (line.startsWith(" ")) {
                add(roff.get(roff.size() - 1).equals(".fi") ? ".br" : ".PP", ".nf", escape(line), ".fi");
            } else if (!line.isEmpty()) {
                add(".PP", escape(line));
            }
        }
    }

    private void commands() {
        List<CommandPage> leaves = page.andBelow()
                .skip(1)
                .filter(below -> below.children().isEmpty())
                .toList();
        if (!leaves.isEmpty()) {
            add(".SH COMMANDS");
            leaves.forEach(leaf -> item(bold(leaf.name("-")) + "(1)", leaf.summary()));
        }
    }

    private void arguments() {
        if (!page.parameters().isEmpty()) {
            add(".SH ARGUMENTS");
            page.parameters().forEach(parameter -> item(label(parameter), CommandPage.description(parameter)));
        }
        add(".SH OPTIONS");
        for (OptionSpec option : page.options()) {
            String names = Stream.of(option.names()).map(ManPage::bold).collect(joining(", "));
            String value = CommandPage.takesValue(option) ? " " + italic(option.paramLabel()) : "";
            item(names + value, CommandPage.description(option));
        }
    }

    /** A group shows the first example of each of its commands. */
    private void examples() {
        List<String> examples = footer(page);
        if (examples.isEmpty()) {
            examples = page.andBelow()
                    .flatMap(below -> footer(below).stream().limit(1))
                    .toList();
        }
        add(".SH EXAMPLES", ".nf");
        examples.forEach(line -> add(escape(line.replaceFirst("^  ", ""))));
        add(".fi");
    }

    private static List<String> footer(CommandPage page) {
        return CommandPage.lines(page.spec().usageMessage().footer());
    }

    private void environment() {
        if (page.spec().parent() == null) {
            add(".SH ENVIRONMENT");
            item(bold("JAVA_HOME"), "The Java to run on, 17 or later. Without it, the java on the PATH.");
            item(bold("JAVA_OPTS") + ", " + bold("VWIP_OPTS"), "Options for Java, such as -Xmx4g. VWIP_OPTS wins.");
            item(bold("NO_COLOR"), "Turns colour off, when it is not empty.");
            item(
                    bold("VWIP_CACHE"),
                    "With wait, a missing class archive is made before the command and not after it. With off, none is"
                            + " made or used.");
            item(bold("XDG_CACHE_HOME"), "Holds the folder vwip, which is safe to delete. The default is ~/.cache.");
        }
    }

    private void exitStatus() {
        add(".SH EXIT STATUS");
        item(bold("0"), "All is well.");
        item(bold("1"), "Findings, bad data, or a failed threshold or expectation.");
        item(bold("2"), "The command line is wrong.");
        item(bold("3"), "The environment failed: no such file, a full disk, a port in use, no answer.");
        item(bold("70"), "A bug in vwip. This alone prints a stack trace.");
    }

    private void seeAlso() {
        CommandSpec parent = page.spec().parent();
        Stream<CommandPage> related = parent == null
                ? page.children().stream()
                : Stream.concat(Stream.of(new CommandPage(parent)), new CommandPage(parent).children().stream());
        add(
                ".SH SEE ALSO",
                related.filter(other -> !other.name("-").equals(page.name("-")))
                        .map(other -> bold(other.name("-")) + "(1)")
                        .collect(joining(",\n")));
    }

    private void item(String term, String text) {
        add(".TP", term, escape(text));
    }

    private void add(String... lines) {
        roff.addAll(List.of(lines));
    }

    private static String label(PositionalParamSpec parameter) {
        String label = italic(parameter.paramLabel()) + (parameter.isMultiValue() ? "..." : "");
        return parameter.arity().min() == 0 ? "[" + label + "]" : label;
    }

    private static String bold(String text) {
        return "\\fB" + escape(text) + "\\fR";
    }

    private static String italic(String text) {
        return "\\fI" + escape(text) + "\\fR";
    }

    /** Keeps roff from reading text as a request, or from setting it in characters that a shell does not know. */
    private static String escape(String text) {
        String escaped = text.codePoints()
                .mapToObj(c -> switch (c) {
                    case '\\' -> "\\e";
                    case '-' -> "\\-";
                    case '\'' -> "\\(aq";
                    case '`' -> "\\(ga";
                    case '~' -> "\\(ti";
                    case '^' -> "\\(ha";
                    default -> c < 128 ? Character.toString(c) : String.format("\\[u%04X]", c);
                })
                .collect(joining());
        return escaped.startsWith(".") || escaped.isEmpty() ? "\\&" + escaped : escaped;
    }
}
