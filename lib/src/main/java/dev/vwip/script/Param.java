package dev.vwip.script;

import dev.vwip.io.BadInputException;

/** An option of a command, whose name starts with {@code --}, or an argument that is known by its position. */
record Param<T>(String name, Kind<T> kind, boolean required, boolean repeats, String help) {
    static <T> Param<T> option(String name, Kind<T> kind, String help) {
        return new Param<>(name, kind, false, false, help);
    }

    static Param<Boolean> flag(String name, String help) {
        return option(name, Kind.FLAG, help);
    }

    static <T> Param<T> argument(Kind<T> kind) {
        return new Param<>(kind.label(), kind, true, false, "");
    }

    Param<T> optional() {
        return new Param<>(name, kind, false, repeats, help);
    }

    Param<T> needed() {
        return new Param<>(name, kind, true, repeats, help);
    }

    Param<T> repeated() {
        return new Param<>(name, kind, required, true, help);
    }

    boolean isOption() {
        return name.startsWith("--");
    }

    boolean isFlag() {
        return kind.equals(Kind.FLAG);
    }

    /** Such as {@code --at X,Y,Z}. */
    String form() {
        return isOption() ? Texts.words(name, kind.label()) : name;
    }

    String usage() {
        return (required ? form() : "[" + form() + "]") + (repeats ? "..." : "");
    }

    T read(String text) {
        try {
            return kind.reader().apply(text);
        } catch (BadInputException e) {
            throw isOption() ? new BadInputException(name + ": " + e.getMessage(), e) : e;
        }
    }
}
