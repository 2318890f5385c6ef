package dev.vwip.schema.check;

import dev.vwip.schema.Property;

/**
 * Checks and encodes a {@code <default>}. Only the payload codec knows what a type can hold, and it is built on this
 * package, so it provides this as a service.
 */
public interface DefaultEncoder {
    /**
     * The {@link Property#defaultHex} for a value as a person types it.
     *
     * @throws dev.vwip.io.BadInputException where the property cannot hold it
     */
    String encode(Property property, String typed);
}
