package dev.vwip.generate.java;

import dev.vwip.generate.outline.Casing;
import dev.vwip.generate.outline.NameScope;
import dev.vwip.generate.outline.Outline.Shape;
import dev.vwip.generate.outline.Outliner;
import dev.vwip.generate.outline.SourceWriter;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the statements that read and write one type's payload. They run straight through it, with a flag for each arm. */
final class JavaPayloadCode {
    private final SourceWriter out;
    private final Shape shape;
    private final Map<Integer, JavaValue> values;
    private final String writerClass;
    private final NameScope locals = new NameScope(List.of());
    private final IdentityHashMap<Group, String> flags = new IdentityHashMap<>();

    /** The values are by nid. */
    JavaPayloadCode(SourceWriter out, Shape shape, Map<Integer, JavaValue> values, String writerClass) {
        this.out = out;
        this.shape = shape;
        this.values = values;
        this.writerClass = writerClass;
        groups(shape.root())
                .skip(1)
                .forEach(arm -> flags.put(
                        arm, locals.claim(Casing.CAMEL.of("has " + first(arm).name()))));
    }

    /** A group and those below it, in the order of the payload. */
    private static Stream<Group> groups(Group group) {
        return Stream.concat(Stream.of(group), arms(group).flatMap(JavaPayloadCode::groups));
    }

    private static Stream<Group> arms(Group group) {
        return group.choices().stream().flatMap(choice -> choice.arms().stream());
    }

    private static Property first(Group arm) {
        return arm.allProperties().get(0);
    }

    /** The root has no flag, since it is always present. */
    private String flag(Group group) {
        return flags.getOrDefault(group, "");
    }

    private JavaValue value(Property property) {
        return Objects.requireNonNull(values.get(property.nid()));
    }

    void read() {
        if (shape.canBeRedacted()) {
            out.line("this.redacted = in.bool();");
        }
        payload(shape.root(), "in", this::readSelector, value -> "this." + value.field() + " = " + value.read("in"));
        out.line("in.end();");
    }

    private void readSelector(Group parent, Group.Choice choice) {
        List<Group> arms = choice.arms();
        String within = flag(parent);
        if (arms.size() == 1) {
            out.line("boolean " + flag(arms.get(0)) + " = " + both(within, "in.bool()") + ";");
            return;
        }
        String selector = locals.claim("arm");
        String read = "in.arm(" + arms.size() + ", " + isOptional(choice) + ")";
        out.line("int " + selector + " = " + (within.isEmpty() ? read : within + " ? " + read + " : -1") + ";");
        for (int i = 0; i < arms.size(); i++) {
            out.line("boolean " + flag(arms.get(i)) + " = " + selector + " == " + i + ";");
        }
    }

    void write() {
        arms(shape.root()).forEach(this::declareFlag);
        if (shape.canBeRedacted()) {
            when(
                    "this.redacted",
                    shape.members().stream()
                            .filter(member -> member.property().isOwnerOnly())
                            .map(member -> value(member.property()))
                            .map(value ->
                                    writerClass + ".withhold(" + value.quotedName() + ", this." + value.field() + ")")
                            .toList());
            out.line("out.bool(this.redacted);");
        }
        payload(shape.root(), "out", this::writeSelector, value -> value.write(given(value)));
    }

    /** An arm is chosen where a property in or below it is set. */
    private void declareFlag(Group arm) {
        arms(arm).forEach(this::declareFlag);
        List<String> signs = Stream.concat(
                        arm.properties().stream()
                                .map(property -> "this." + value(property).field() + " != null"),
                        arms(arm).map(this::flag))
                .toList();
        out.line("boolean " + flag(arm) + " = " + String.join(" || ", signs) + ";");
    }

    private void writeSelector(Group parent, Group.Choice choice) {
        String given = String.join(", ", choice.arms().stream().map(this::flag).toList());
        String names = SourceWriter.quote(Outliner.names(
                choice.arms().stream().map(JavaPayloadCode::first).toList()));
        String call = choice.arms().size() == 1 ? "bool(" : "arm(" + names + ", " + isOptional(choice) + ", ";
        when(flag(parent), List.of("out." + call + given + ")"));
    }

    private String given(JavaValue value) {
        String field = "this." + value.field();
        if (value.isPrimitive() && value.member().always()) {
            return field;
        } else if (value.member().property().hasDefault()) {
            return field + " != null ? " + field + " : " + value.defaultValue();
        }
        return value.isPrimitive() ? writerClass + ".required(" + value.quotedName() + ", " + field + ")" : field;
    }

    private String isOptional(Group.Choice choice) {
        return !choice.optional() && shape.canBeRedacted() ? "this.redacted" : Boolean.toString(choice.optional());
    }

    private void payload(
            Group root,
            String stream,
            BiConsumer<Group, Group.Choice> selector,
            Function<JavaValue, String> statement) {
        head(root, selector, statement);
        out.line(stream + ".align();");
        groups(root).forEach(group -> values(group, false, statement));
    }

    private void head(Group group, BiConsumer<Group, Group.Choice> selector, Function<JavaValue, String> statement) {
        values(group, true, statement);
        for (Group.Choice choice : group.choices()) {
            selector.accept(group, choice);
            choice.arms().forEach(arm -> head(arm, selector, statement));
        }
    }

    /** A group's fixed values, or its variable ones. Neighbours with one condition share an {@code if}. */
    private void values(Group group, boolean fixed, Function<JavaValue, String> statement) {
        String condition = "";
        List<String> run = new ArrayList<>();
        for (Property property : group.properties()) {
            if (value(property).isFixed() == fixed) {
                String next = property.isOwnerOnly() ? both(flag(group), "!this.redacted") : flag(group);
                if (!next.equals(condition)) {
                    when(condition, run);
                    run.clear();
                    condition = next;
                }
                run.add(statement.apply(value(property)));
            }
        }
        when(condition, run);
    }

    private void when(String condition, List<String> statements) {
        boolean guarded = !condition.isEmpty() && !statements.isEmpty();
        if (guarded) {
            out.open("if (" + condition + ") {");
        }
        statements.forEach(statement -> out.line(statement + ";"));
        if (guarded) {
            out.close("}");
        }
    }

    private static String both(String first, String second) {
        return first.isEmpty() ? second : first + " && " + second;
    }
}
