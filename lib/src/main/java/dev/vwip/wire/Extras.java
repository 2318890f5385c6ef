package dev.vwip.wire;

/**
 * What the extension knows about an object beyond 0.5's {@link ObjectState}.
 *
 * @param awareness how far the object perceives; 0 is the bubble's default for an avatar, and nothing for the rest
 * @param username the owner's identifier, on an avatar; set by the bubble
 * @param metadata a JSON object of components, or empty for none
 * @param changedAt when a bubble last changed the object, or 0 if that is not known. It rises with every change,
 *     whatever the clocks say, so that of two reports that came by different ways the older can be told
 */
public record Extras(String contentUrl, float awareness, String username, String metadata, long changedAt) {
    public static final Extras NONE = new Extras("", 0, "", "", 0);

    public Extras withChangedAt(long time) {
        return new Extras(contentUrl, awareness, username, metadata, time);
    }
}
