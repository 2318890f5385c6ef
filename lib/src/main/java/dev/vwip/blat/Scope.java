package dev.vwip.blat;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An open element of a BLAT document. By default it has no children and no text. */
interface Scope {
    Scope EMPTY = new Scope() {};

    /** Returns the scope of a child, or null if it cannot stand here. */
    default @Nullable Scope child(Tag tag) {
        return null;
    }

    default void end() {}

    /** A scope whose only children have one name and are empty. */
    static Scope ofLeaves(String name, Consumer<Tag> leaf, Runnable end) {
        return new Scope() {
            @Override
            public @Nullable Scope child(Tag tag) {
                if (!tag.name.equals(name)) {
                    return null;
                }
                leaf.accept(tag);
                return EMPTY;
            }

            @Override
            public void end() {
                end.run();
            }
        };
    }
}
