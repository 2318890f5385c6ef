package dev.vwip.bench.codec;

/** What the two peers whose schema arrives at run time share: an avatar as boxed values by position. */
abstract class GenericContender implements Contender {
    /** An absent value is null. */
    abstract void put(int position, Object value);

    abstract Object get(int position);

    final void putAll(Avatar a) {
        put(0, a.name);
        put(1, a.mesh);
        for (int i = 0; i < 3; i++) {
            put(2 + i, a.position[i]);
            put(5 + i, Avatar.steps(a.velocity[i]));
        }
        for (int i = 0; i < 4; i++) {
            put(8 + i, a.orientation[i]);
        }
        put(12, a.halfPoints());
        put(13, a.height);
        put(14, a.stance);
        put(15, (int) a.color);
        put(16, a.speaking);
        put(17, a.level);
        put(18, a.score);
        put(19, a.joined);
        put(20, a.team >= 0 ? a.team : null);
        put(21, a.holds ? a.holdingHigh : null);
        put(22, a.holds ? a.holdingLow : null);
    }

    final void getAll(Avatar a) {
        a.name = get(0).toString();
        a.mesh = get(1).toString();
        for (int i = 0; i < 3; i++) {
            a.position[i] = (Float) get(2 + i);
            a.velocity[i] = Avatar.speed((Integer) get(5 + i));
        }
        for (int i = 0; i < 4; i++) {
            a.orientation[i] = (Float) get(8 + i);
        }
        a.health = (Integer) get(12) / 2.0;
        a.height = (Float) get(13);
        a.stance = (Integer) get(14);
        a.color = Integer.toUnsignedLong((Integer) get(15));
        a.speaking = (Boolean) get(16);
        a.level = (Integer) get(17);
        a.score = (Integer) get(18);
        a.joined = (Long) get(19);
        a.team = get(20) instanceof Integer team ? team : -1;
        a.holds = get(21) != null;
        if (a.holds) {
            a.holdingHigh = (Long) get(21);
            a.holdingLow = (Long) get(22);
        }
    }
}
