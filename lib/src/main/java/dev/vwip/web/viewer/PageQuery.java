package dev.vwip.web.viewer;

import dev.vwip.io.BadInputException;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;

/** The parameters after the question mark of an address. */
record PageQuery(QueryStringDecoder address) {
    boolean has(String name) {
        return address.parameters().containsKey(name);
    }

    /** Empty if it is not given. */
    String text(String name) {
        return address.parameters().getOrDefault(name, List.of("")).get(0);
    }

    /** A whole number that must be given. One above {@code most} is taken as that. */
    long number(String name, long most) {
        if (!text(name).matches("[0-9]{1,18}")) {
            throw new BadInputException(name + ": expected a whole number");
        }
        return Math.min(Long.parseLong(text(name)), most);
    }
}
