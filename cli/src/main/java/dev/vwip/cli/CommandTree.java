package dev.vwip.cli;

import dev.vwip.cli.blat.BlatGroup;
import dev.vwip.cli.bubble.BubbleGroup;
import dev.vwip.cli.capture.CaptureGroup;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.load.LoadGroup;
import dev.vwip.cli.schema.SchemaGroup;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IFactory;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Builds the picocli model. Reflecting on a command takes time, so a run builds only the one that it names. */
final class CommandTree {
    private static final List<Class<?>> GROUPS =
            List.of(SchemaGroup.class, CaptureGroup.class, BlatGroup.class, BubbleGroup.class, LoadGroup.class);

    static {
        // These take time to load, and no command uses them: an option for a time names its own converter.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
    }

    private CommandTree() {}

    /** Every command. */
    static CommandLine whole(Console console) {
        IFactory factory = new Factory(console);
        CommandLine root = new CommandLine(rootSpec(), factory);
        GROUPS.forEach(root::addSubcommand);
        return finish(root);
    }

    /** The command that the first two arguments name, or every command if they name none. */
    static CommandLine forArguments(Console console, String... args) {
        Class<?> group = args.length < 2 ? null : find(GROUPS, args[0]);
        Class<?> command = group == null ? null : find(List.of(annotation(group).subcommands()), args[1]);
        if (command == null) {
            return whole(console);
        }
        IFactory factory = new Factory(console);
        CommandLine branch = new CommandLine(CommandSpec.create().name(args[0]), factory).addSubcommand(command);
        return finish(new CommandLine(CommandSpec.create().name("vwip"), factory).addSubcommand(branch));
    }

    /** Whether it only holds other commands. */
    static boolean isGroup(CommandLine command) {
        return !(command.getCommandSpec().userObject() instanceof Callable);
    }

    private static @Nullable Class<?> find(List<Class<?>> commands, String name) {
        for (Class<?> command : commands) {
            if (annotation(command).name().equals(name)) {
                return command;
            }
        }
        return null;
    }

    private static Command annotation(Class<?> command) {
        return Objects.requireNonNull(command.getAnnotation(Command.class));
    }

    private static CommandSpec rootSpec() {
        String version = Main.class.getPackage().getImplementationVersion();
        CommandSpec root = CommandSpec.create().name("vwip");
        root.version("vwip " + Objects.requireNonNullElse(version, "(unpackaged)"));
        root.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Print the version.")
                .build());
        root.usageMessage()
                .header("Schemas, captures, bubbles and load tests for MXP virtual worlds.")
                .description(
                        "A bubble is a server that holds a piece of a virtual world, and MXP is the UDP protocol that"
                                + " its participants speak. A bubble's address is mxp://HOST[:PORT][/BUBBLE[/LOCATION]]."
                                + " In place of a file, - is standard input or output.")
                .footerHeading("%nExamples:%n")
                .footer(
                        "  vwip schema validate schemas/",
                        "  vwip capture decode session.pcap",
                        "  vwip bubble serve",
                        "  vwip load run mxp://127.0.0.1 --participants 100",
                        "  vwip capture replay --help");
        return root;
    }

    private static CommandLine finish(CommandLine root) {
        HelpLayout.applyTo(root);
        return root.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    }

    /** Hands the console to each command whose constructor asks for it. */
    private static final class Factory implements IFactory {
        private final Console console;

        Factory(Console console) {
            this.console = console;
        }

        @Override
        public <K> K create(Class<K> type) throws Exception {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (constructor.getParameterCount() == 1 && constructor.getParameterTypes()[0] == Console.class) {
                    constructor.setAccessible(true);
                    return type.cast(constructor.newInstance(console));
                }
            }
            return CommandLine.defaultFactory().create(type);
        }
    }
}
