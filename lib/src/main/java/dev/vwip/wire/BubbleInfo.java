package dev.vwip.wire;

import dev.vwip.wire.codec.Str;
import java.util.UUID;

/**
 * MXP's {@code bubble} part.
 *
 * @param center in the receiver's coordinates
 * @param perceptionRange how far from its centre the bubble wants to hear of objects
 */
public record BubbleInfo(
        UUID id,
        @Str(40) String name,
        @Str(51) String assetUrl,
        UUID ownerId,
        @Str(40) String address,
        int port,
        Vec3 center,
        float range,
        float perceptionRange,
        long time) {
    public BubbleInfo withId(UUID id) {
        return new BubbleInfo(id, name, assetUrl, ownerId, address, port, center, range, perceptionRange, time);
    }

    public BubbleInfo withCenter(Vec3 center) {
        return new BubbleInfo(id, name, assetUrl, ownerId, address, port, center, range, perceptionRange, time);
    }

    public BubbleInfo withAddress(String address, int port) {
        return new BubbleInfo(id, name, assetUrl, ownerId, address, port, center, range, perceptionRange, time);
    }
}
