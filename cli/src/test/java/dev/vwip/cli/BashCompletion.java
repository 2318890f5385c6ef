package dev.vwip.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;

/** Writes the completion for bash. File names are left to readline, which knows how to quote them. */
final class BashCompletion {
    private static final String SCRIPT = """
            # Completion for vwip in bash. Generated from the commands' definitions; docs/development.md says how.

            # Sets the caller's options, and its words or files: what may follow the command $1 and the word $2.
            _vwip_expect() {
                case $1 in
            @COMMANDS@    *) return 1 ;;
                esac
            }

            _vwip() {
                local command=vwip current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
                local options words files i
                for ((i = 1; i < COMP_CWORD; i++)); do
                    _vwip_expect "$command ${COMP_WORDS[i]}" "" || break
                    command+=" ${COMP_WORDS[i]}"
                done
                # Bash splits --format=json into three words.
                if [[ $current == = ]]; then
                    current=
                elif [[ $previous == = ]]; then
                    previous=${COMP_WORDS[COMP_CWORD - 2]}
                fi
                _vwip_expect "$command" "$previous"
                if [[ $current == -* || -z $words$files ]]; then
                    words=$options files=
                fi
                # shellcheck disable=SC2207 # no word has a space, and bash 3 has no mapfile
                COMPREPLY=($(compgen -W "$words" -- "$current"))
                [[ $files ]] || compopt +o default 2>/dev/null
                return 0
            }

            complete -o default -F _vwip vwip
            """;

    private BashCompletion() {}

    static String of(List<CommandPage> pages) {
        return SCRIPT.replace(
                "@COMMANDS@", pages.stream().map(BashCompletion::command).collect(joining()));
    }

    private static String command(CommandPage page) {
        String options = page.options().stream()
                .flatMap(option -> Stream.of(option.names()))
                .collect(joining(" "));
        String words =
                page.children().stream().map(child -> child.spec().name()).collect(joining(" "));
        boolean files = page.parameters().stream().anyMatch(CommandPage::namesFile);
        String values = page.options().stream()
                .filter(CommandPage::takesValue)
                .map(option ->
                        "        " + String.join(" | ", option.names()) + ") options='' " + value(option) + " ;;\n")
                .collect(joining());
        return "    '" + page.name(" ") + "')\n        options='" + options + "' " + expect(words, files) + "\n"
                + (values.isEmpty() ? "" : "        case $2 in\n" + values + "        esac\n")
                + "        ;;\n";
    }

    private static String value(ArgSpec option) {
        return expect(String.join(" ", CommandPage.choices(option)), CommandPage.namesFile(option));
    }

    private static String expect(String words, boolean files) {
        return "words='" + words + "' files=" + (files ? "yes" : "''");
    }
}
