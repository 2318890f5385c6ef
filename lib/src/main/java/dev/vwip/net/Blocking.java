package dev.vwip.net;

import java.io.IOException;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Work that may wait, and fail, on the environment. */
@FunctionalInterface
interface Blocking<T> {
    T get() throws IOException;

    /** The same work for a future, which fails with the exception itself as its cause. */
    default Supplier<T> unchecked() {
        return () -> {
            try {
                return get();
            } catch (IOException e) {
                throw new CompletionException(e);
            }
        };
    }
}
