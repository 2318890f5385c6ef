package dev.vwip.blat.xml;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what is inside one element of a BLAT document. By default that is no children and no text. */
interface ElementHandler {
    ElementHandler EMPTY = new ElementHandler() {};

    /** Returns the handler of a child, or null if it cannot stand here. */
    default @Nullable ElementHandler child(StartTag tag) {
        return null;
    }

    default void end() {}

    /** An element whose children all have one name. */
    static ElementHandler ofChildren(String name, Function<StartTag, ElementHandler> child, Runnable end) {
        return new ElementHandler() {
            @Override
            public @Nullable ElementHandler child(StartTag tag) {
                return tag.name.equals(name) ? child.apply(tag) : null;
            }

            @Override
            public void end() {
                end.run();
            }
        };
    }

    /** An element whose children all have one name and are empty. */
    static ElementHandler ofLeaves(String name, Consumer<StartTag> leaf, Runnable end) {
        return ofChildren(
                name,
                tag -> {
                    leaf.accept(tag);
                    return EMPTY;
                },
                end);
    }
}
