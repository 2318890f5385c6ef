package dev.vwip.bench.codec;

import com.google.protobuf.CodedOutputStream;
import dev.vwip.bench.codec.proto.Proto;
import java.io.IOException;

/** protobuf-java's generated code. */
final class ProtobufContender implements Contender {
    @Override
    public int encode(Avatar a, byte[] out) throws IOException {
        Proto.Avatar.Builder b = Proto.Avatar.newBuilder().setName(a.name).setMesh(a.mesh);
        b.setPx(a.position[0]).setPy(a.position[1]).setPz(a.position[2]);
        b.setVx(Avatar.steps(a.velocity[0])).setVy(Avatar.steps(a.velocity[1])).setVz(Avatar.steps(a.velocity[2]));
        b.setQx(a.orientation[0])
                .setQy(a.orientation[1])
                .setQz(a.orientation[2])
                .setQw(a.orientation[3]);
        b.setHealth(a.halfPoints()).setHeight(a.height).setStance(a.stance).setColor((int) a.color);
        b.setSpeaking(a.speaking).setLevel(a.level).setScore(a.score).setJoined(a.joined);
        if (a.team >= 0) {
            b.setTeam(a.team);
        }
        if (a.holds) {
            b.setHoldingHigh(a.holdingHigh).setHoldingLow(a.holdingLow);
        }
        CodedOutputStream stream = CodedOutputStream.newInstance(out);
        b.build().writeTo(stream);
        return stream.getTotalBytesWritten();
    }

    @Override
    public void decode(byte[] bytes, Avatar a) throws IOException {
        Proto.Avatar m = Proto.Avatar.parseFrom(bytes);
        a.name = m.getName();
        a.mesh = m.getMesh();
        a.position[0] = m.getPx();
        a.position[1] = m.getPy();
        a.position[2] = m.getPz();
        a.velocity[0] = Avatar.speed(m.getVx());
        a.velocity[1] = Avatar.speed(m.getVy());
        a.velocity[2] = Avatar.speed(m.getVz());
        a.orientation[0] = m.getQx();
        a.orientation[1] = m.getQy();
        a.orientation[2] = m.getQz();
        a.orientation[3] = m.getQw();
        a.health = m.getHealth() / 2.0;
        a.height = m.getHeight();
        a.stance = m.getStance();
        a.color = Integer.toUnsignedLong(m.getColor());
        a.speaking = m.getSpeaking();
        a.level = m.getLevel();
        a.score = m.getScore();
        a.joined = m.getJoined();
        a.team = m.hasTeam() ? m.getTeam() : -1;
        a.holds = m.hasHoldingHigh();
        a.holdingHigh = m.getHoldingHigh();
        a.holdingLow = m.getHoldingLow();
    }
}
