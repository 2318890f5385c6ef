package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;

/** An option of a command, whose name starts with {@code --}, or an argument that is known by its position. */
public record Param<T>(String name, ValueType<T> kind, boolean required, boolean repeats, String help) {
    public static <T> Param<T> option(String name, ValueType<T> kind, String help) {
        return new Param<>(name, kind, false, false, help);
    }

    public static Param<Boolean> flag(String name, String help) {
        return option(name, ValueType.FLAG, help);
    }

    public static <T> Param<T> argument(ValueType<T> kind) {
        return new Param<>(kind.label(), kind, true, false, "");
    }

    public Param<T> optional() {
        return new Param<>(name, kind, false, repeats, help);
    }

    public Param<T> needed() {
        return new Param<>(name, kind, true, repeats, help);
    }

    public Param<T> repeated() {
        return new Param<>(name, kind, required, true, help);
    }

    public boolean isOption() {
        return name.startsWith("--");
    }

    boolean isFlag() {
        return kind.equals(ValueType.FLAG);
    }

    /** Such as {@code --at X,Y,Z}. */
    public String form() {
        return isOption() ? Literals.words(name, kind.label()) : name;
    }

    String usage() {
        return (required ? form() : "[" + form() + "]") + (repeats ? "..." : "");
    }

    public T read(String text) {
        try {
            return kind.reader().apply(text);
        } catch (BadInputException e) {
            throw isOption() ? new BadInputException(name + ": " + e.getMessage(), e) : e;
        }
    }
}
