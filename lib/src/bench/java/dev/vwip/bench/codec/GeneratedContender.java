package dev.vwip.bench.codec;

import dev.vwip.bench.generated.Avatar.Stance;

/** The class that {@code vwip schema generate} writes. One object is reused to encode, and decoding makes a new one. */
final class GeneratedContender implements Contender {
    private static final Stance[] STANCES = Stance.values();

    private final double[] velocity = new double[3];
    private final dev.vwip.bench.generated.Avatar sent = new dev.vwip.bench.generated.Avatar().setVelocity(velocity);

    @Override
    public int encode(Avatar a, byte[] out) {
        velocity[0] = a.velocity[0];
        velocity[1] = a.velocity[1];
        velocity[2] = a.velocity[2];
        sent.setName(a.name).setMesh(a.mesh).setPosition(a.position).setOrientation(a.orientation);
        sent.setHealth(a.health).setHeight(a.height).setStance(STANCES[a.stance]);
        sent.setColor((int) a.color).setSpeaking(a.speaking);
        sent.setLevel(a.level).setScore(a.score).setJoined(a.joined);
        sent.clearTeam().clearHolding();
        if (a.team >= 0) {
            sent.setTeam(a.team);
        }
        if (a.holds) {
            sent.setHolding(a.holding);
        }
        return sent.encode(out, 0);
    }

    @Override
    public void decode(byte[] bytes, Avatar a) {
        var read = dev.vwip.bench.generated.Avatar.decode(bytes);
        a.name = read.getName();
        a.mesh = read.getMesh();
        System.arraycopy(read.getPosition(), 0, a.position, 0, 3);
        a.velocity[0] = (float) read.getVelocity()[0];
        a.velocity[1] = (float) read.getVelocity()[1];
        a.velocity[2] = (float) read.getVelocity()[2];
        System.arraycopy(read.getOrientation(), 0, a.orientation, 0, 4);
        a.health = read.getHealth();
        a.height = read.getHeight();
        a.stance = read.getStance().ordinal();
        a.color = Integer.toUnsignedLong(read.getColor());
        a.speaking = read.getSpeaking();
        a.level = read.getLevel();
        a.score = read.getScore();
        a.joined = read.getJoined();
        a.team = read.hasTeam() ? read.getTeam() : -1;
        a.holds = read.hasHolding();
        if (a.holds) {
            a.holdingHigh = read.getHolding().getMostSignificantBits();
            a.holdingLow = read.getHolding().getLeastSignificantBits();
        }
    }
}
