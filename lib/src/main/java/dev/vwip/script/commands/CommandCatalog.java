package dev.vwip.script.commands;

import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Grammar;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every command of the language. */
public final class CommandCatalog {
    /** Commands that help lists together. */
    record Group(String title, List<Command> commands) {}

    static final List<Group> GROUPS = List.of(
            new Group("Objects", ObjectCommands.ALL),
            new Group("Moving", MoveCommands.ALL),
            new Group("Talking", TalkCommands.ALL),
            new Group("Looking", ViewCommands.ALL),
            new Group("Participants", ParticipantCommands.ALL),
            new Group("The bubble", BubbleCommands.ALL),
            new Group("Moderating", ModerationCommands.ALL),
            new Group("Schemas and assets", FileCommands.ALL),
            new Group("Scripting", FlowCommands.ALL),
            new Group("Reacting", BranchCommands.ALL),
            new Group("Jobs and the shell", SessionCommands.ALL));

    public static final Grammar GRAMMAR =
            new Grammar(all().map(Command::signature).toList());

    /** By the command's name. */
    public static final Map<String, Command.Action> ACTIONS = all().collect(
                    Collectors.toUnmodifiableMap(command -> command.signature().name(), Command::action));

    private CommandCatalog() {}

    private static Stream<Command> all() {
        return GROUPS.stream().flatMap(group -> group.commands().stream());
    }
}
