package dev.vwip.script.commands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.script.attributes.AttributeOptions;
import dev.vwip.script.runtime.Task;
import dev.vwip.script.syntax.Expression;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds mistakes that take more than one line to see, before anything runs. */
public final class ScriptChecker {
    private ScriptChecker() {}

    /** Loads the schemas, and tries each value that has no variables against them. */
    static void checkSchemas(List<Statement> statements) {
        Map<String, Set<Table>> tablesByObject = new HashMap<>();
        for (Statement statement : statements) {
            statement.line().check(() -> {
                for (String file : statement.constants(AttributeOptions.SCHEMA)) {
                    Table table = statement.line().source().table(file);
                    checkNew(statement, table);
                    subject(statement)
                            .ifPresent(name -> tablesByObject
                                    .computeIfAbsent(name, key -> new HashSet<>())
                                    .add(table));
                }
            });
        }
        for (Statement statement : statements) {
            Set<Table> tables = subject(statement).map(tablesByObject::get).orElse(Set.of());
            if (tables.size() == 1 && !statement.has(AttributeOptions.SCHEMA)) {
                statement
                        .line()
                        .check(() -> AttributeOptions.values(
                                tables.iterator().next(), statement.constants(AttributeOptions.SET)));
            }
        }
    }

    private static Optional<String> subject(Statement statement) {
        return statement.arguments().stream()
                .filter(argument -> !argument.param().isOption())
                .findFirst()
                .flatMap(argument -> argument.word().literal());
    }

    private static void checkNew(Statement statement, Table table) {
        ObjectNode values = AttributeOptions.values(table, statement.constants(AttributeOptions.SET));
        boolean allKnown = statement.arguments().stream()
                .noneMatch(argument -> argument.param().equals(AttributeOptions.SET) && argument.constant() == null);
        if (allKnown && !statement.command().name().equals("upgrade")) {
            var unused = table.encode(values);
        }
    }

    public static void checkVariables(List<Statement> statements, Set<String> given) {
        Set<String> known = new TreeSet<>(given);
        known.addAll(Task.BUILT_IN);
        statements.forEach(statement -> known.addAll(defined(statement)));
        if (statements.stream().anyMatch(statement -> statement.command().name().equals("source"))) {
            return;
        }
        for (Statement statement : statements) {
            variablesRead(statement)
                    .filter(name -> !known.contains(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw statement.line().blame(Task.unset(name, known));
                    });
        }
    }

    /** Those of its own line, and not of its block. */
    public static Stream<String> variablesRead(Statement statement) {
        return statement.arguments().stream()
                .flatMap(argument -> argument.word().parts().stream())
                .flatMap(Expression::variables);
    }

    private static List<String> defined(Statement statement) {
        Stream<String> named = statement.arguments().stream()
                .filter(argument -> argument.param().kind().equals(ValueType.VARIABLE))
                .flatMap(argument -> argument.word().literal().stream());
        return Stream.of(
                        named,
                        OnCommand.variables(statement),
                        FindCommand.variables(statement),
                        BranchCommands.variables(statement))
                .flatMap(names -> names)
                .toList();
    }
}
