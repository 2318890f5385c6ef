package dev.vwip.bench.codec;

import dev.vwip.bench.codec.sbe.AvatarDecoder;
import dev.vwip.bench.codec.sbe.AvatarEncoder;
import org.agrona.concurrent.UnsafeBuffer;

/** Simple Binary Encoding's generated code, with its default bounds checks. It checks no value. */
final class SbeContender implements Contender {
    private final UnsafeBuffer buffer = new UnsafeBuffer();
    private final AvatarEncoder encoder = new AvatarEncoder();
    private final AvatarDecoder decoder = new AvatarDecoder();
    private final boolean strings;

    SbeContender(boolean strings) {
        this.strings = strings;
    }

    @Override
    public int encode(Avatar a, byte[] out) {
        buffer.wrap(out);
        AvatarEncoder e = encoder.wrap(buffer, 0);
        e.px(a.position[0]).py(a.position[1]).pz(a.position[2]);
        e.vx((short) Avatar.steps(a.velocity[0]))
                .vy((short) Avatar.steps(a.velocity[1]))
                .vz((short) Avatar.steps(a.velocity[2]));
        e.qx(a.orientation[0]).qy(a.orientation[1]).qz(a.orientation[2]).qw(a.orientation[3]);
        e.health((short) a.halfPoints())
                .height(a.height)
                .stance((short) a.stance)
                .color(a.color);
        e.speaking((short) (a.speaking ? 1 : 0))
                .level((short) a.level)
                .score(a.score)
                .joined(a.joined);
        e.team(a.team >= 0 ? a.team : AvatarEncoder.teamNullValue());
        e.holdingHigh(a.holds ? a.holdingHigh : AvatarEncoder.holdingHighNullValue())
                .holdingLow(a.holdingLow);
        if (strings) {
            e.name(a.name).mesh(a.mesh);
        } else {
            e.putName(a.text, 0, a.nameLength).putMesh(a.text, a.nameLength, a.meshLength);
        }
        return e.encodedLength();
    }

    @Override
    public void decode(byte[] bytes, Avatar a) {
        buffer.wrap(bytes);
        AvatarDecoder d = decoder.wrap(buffer, 0, AvatarDecoder.BLOCK_LENGTH, AvatarDecoder.SCHEMA_VERSION);
        a.position[0] = d.px();
        a.position[1] = d.py();
        a.position[2] = d.pz();
        a.velocity[0] = Avatar.speed(d.vx());
        a.velocity[1] = Avatar.speed(d.vy());
        a.velocity[2] = Avatar.speed(d.vz());
        a.orientation[0] = d.qx();
        a.orientation[1] = d.qy();
        a.orientation[2] = d.qz();
        a.orientation[3] = d.qw();
        a.health = d.health() / 2.0;
        a.height = d.height();
        a.stance = d.stance();
        a.color = d.color();
        a.speaking = d.speaking() != 0;
        a.level = d.level();
        a.score = d.score();
        a.joined = d.joined();
        a.team = d.team() != AvatarDecoder.teamNullValue() ? d.team() : -1;
        a.holds = d.holdingHigh() != AvatarDecoder.holdingHighNullValue();
        a.holdingHigh = d.holdingHigh();
        a.holdingLow = d.holdingLow();
        if (strings) {
            a.name = d.name();
            a.mesh = d.mesh();
        } else {
            a.nameLength = d.getName(a.text, 0, 32);
            a.meshLength = d.getMesh(a.text, a.nameLength, 32);
        }
    }
}
