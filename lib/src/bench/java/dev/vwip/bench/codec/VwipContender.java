package dev.vwip.bench.codec;

import dev.vwip.table.Field;
import dev.vwip.table.State;
import dev.vwip.table.Table;
import java.io.IOException;
import java.io.InputStream;

/** The table arrives at run time, and its fields are not constants that the compiler could fold. */
final class VwipContender implements Contender {
    private final Table table = table();
    private final State state = table.newState();
    private final Field name = table.field("name");
    private final Field mesh = table.field("mesh");
    private final Field position = table.field("position");
    private final Field velocity = table.field("velocity");
    private final Field orientation = table.field("orientation");
    private final Field health = table.field("health");
    private final Field height = table.field("height");
    private final Field stance = table.field("stance");
    private final Field color = table.field("color");
    private final Field speaking = table.field("speaking");
    private final Field level = table.field("level");
    private final Field score = table.field("score");
    private final Field joined = table.field("joined");
    private final Field team = table.field("team");
    private final Field holding = table.field("holding");
    private final boolean strings;

    VwipContender(boolean strings) throws IOException {
        this.strings = strings;
    }

    private static Table table() throws IOException {
        try (InputStream xml = Contender.class.getResourceAsStream("/codec/avatar.xml")) {
            return Table.fromBytes(Table.parse("avatar.xml", xml.readAllBytes()).toBytes());
        }
    }

    @Override
    public int encode(Avatar a, byte[] out) {
        State s = state.clear();
        if (strings) {
            s.setString(name, a.name).setString(mesh, a.mesh);
        } else {
            s.setBytes(name, a.text, 0, a.nameLength).setBytes(mesh, a.text, a.nameLength, a.meshLength);
        }
        s.setFloats(position, a.position).setFloats(velocity, a.velocity).setFloats(orientation, a.orientation);
        s.setDouble(health, a.health).setDouble(height, a.height).setOrdinal(stance, a.stance);
        s.setLong(color, a.color).setBoolean(speaking, a.speaking);
        s.setLong(level, a.level).setLong(score, a.score).setLong(joined, a.joined);
        if (a.team >= 0) {
            s.setLong(team, a.team);
        }
        if (a.holds) {
            s.setUuid(holding, a.holding);
        }
        return s.write(out, 0);
    }

    @Override
    public void decode(byte[] bytes, Avatar a) {
        State s = state.read(bytes);
        if (strings) {
            a.name = s.getString(name);
            a.mesh = s.getString(mesh);
        } else {
            a.nameLength = s.getBytes(name, a.text, 0);
            a.meshLength = s.getBytes(mesh, a.text, a.nameLength);
        }
        s.getFloats(position, a.position);
        s.getFloats(velocity, a.velocity);
        s.getFloats(orientation, a.orientation);
        a.health = s.getDouble(health);
        a.height = (float) s.getDouble(height);
        a.stance = s.getOrdinal(stance);
        a.color = s.getLong(color);
        a.speaking = s.getBoolean(speaking);
        a.level = (int) s.getLong(level);
        a.score = (int) s.getLong(score);
        a.joined = s.getLong(joined);
        a.team = s.has(team) ? (int) s.getLong(team) : -1;
        a.holds = s.has(holding);
        if (a.holds) {
            a.holdingHigh = s.getUuidHigh(holding);
            a.holdingLow = s.getUuidLow(holding);
        }
    }
}
