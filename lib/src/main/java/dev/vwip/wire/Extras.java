package dev.vwip.wire;

/**
 * What the extension knows about an object beyond 0.5's {@link ObjectState}.
 *
 * @param awareness how far the object perceives; 0 is the bubble's default for an avatar, and nothing for the rest
 * @param username the owner's identifier, on an avatar; set by the bubble
 * @param metadata a JSON object of components, or empty for none
 */
public record Extras(String contentUrl, float awareness, String username, String metadata) {
    public static final Extras NONE = new Extras("", 0, "", "");
}
