package dev.vwip.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Gives every command {@code --help}, and the same layout for it. */
final class HelpLayout {
    private static final int WIDTH = 100;

    private HelpLayout() {}

    static void applyTo(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
        }
        layOut(spec.usageMessage());
        if (!command.getSubcommands().isEmpty()) {
            command.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, new CommandList());
        }
        for (CommandLine child : command.getSubcommands().values()) {
            applyTo(child);
        }
    }

    private static void layOut(UsageMessageSpec usage) {
        usage.width(WIDTH)
                .longOptionsMaxWidth(28)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .synopsisSubcommandLabel("COMMAND")
                .synopsisHeading("%nUsage: ")
                .descriptionHeading(usage.description().length == 0 ? "" : "%n")
                .parameterListHeading("%nArguments:%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n");
    }

    /** The commands below this one that do something, in the order declared. */
    static List<CommandLine> leaves(CommandLine command) {
        List<CommandLine> leaves = new ArrayList<>();
        for (CommandLine child : command.getSubcommands().values()) {
            leaves.addAll(child.getSubcommands().isEmpty() ? List.of(child) : leaves(child));
        }
        return leaves;
    }

    /** Lists whole command names, so that the top-level help shows all that the tool does. */
    private static final class CommandList implements IHelpSectionRenderer {
        @Override
        public String render(Help help) {
            CommandLine parent = help.commandSpec().commandLine();
            int prefix = help.commandSpec().qualifiedName().length() + 1;
            List<CommandSpec> leaves =
                    leaves(parent).stream().map(CommandLine::getCommandSpec).toList();
            int column = leaves.stream()
                            .mapToInt(leaf -> leaf.qualifiedName().length())
                            .max()
                            .orElse(0)
                    - prefix
                    + 4;
            Help.TextTable table = Help.TextTable.forColumns(
                    help.colorScheme(),
                    new Help.Column(column, 2, Help.Column.Overflow.SPAN),
                    new Help.Column(WIDTH - column, 0, Help.Column.Overflow.WRAP));
            for (CommandSpec leaf : leaves) {
                table.addRowValues(
                        help.colorScheme().commandText(leaf.qualifiedName().substring(prefix)),
                        help.colorScheme()
                                .text(String.join(" ", leaf.usageMessage().header())));
            }
            return table.toString();
        }
    }
}
