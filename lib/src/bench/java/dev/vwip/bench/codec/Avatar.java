package dev.vwip.bench.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** A program's own avatar: every codec encodes from one of these, and decodes every property into one. */
final class Avatar {
    private static final List<String> NAMES =
            List.of("Ada", "Grace Hopper", "xX_builder_Xx", "Björn", "Guest", "Margaret", "Linus", "night-owl");
    private static final List<String> MESHES =
            List.of("robot.blat.bz2", "avatars/knight.blat.bz2", "fox.blat.bz2", "avatars/astronaut-v2.blat.bz2");

    String name = "";
    String mesh = "";
    final float[] position = new float[3];
    final float[] velocity = new float[3];
    final float[] orientation = new float[4];
    double health;
    float height;
    int stance;
    long color;
    boolean speaking;
    int level;
    int score;
    long joined;
    /** Absent where negative. */
    int team;

    boolean holds;
    UUID holding = new UUID(0, 0);
    long holdingHigh;
    long holdingLow;

    /** The two texts as UTF-8, for the contenders that make no strings. */
    final byte[] text = new byte[64];

    int nameLength;
    int meshLength;

    static Avatar random(Random random) {
        Avatar a = new Avatar();
        a.name(NAMES.get(random.nextInt(NAMES.size())) + random.nextInt(100), MESHES.get(random.nextInt(4)));
        for (int i = 0; i < 3; i++) {
            a.position[i] = random.nextFloat(-500, 500);
            a.velocity[i] = speed(random.nextInt(-600, 600));
        }
        for (int i = 0; i < 4; i++) {
            a.orientation[i] = random.nextFloat(-1, 1);
        }
        a.health = random.nextInt(201) / 2.0;
        a.height = random.nextFloat(1.4f, 2.1f);
        a.stance = random.nextInt(6);
        a.color = Integer.toUnsignedLong(random.nextInt() | 0xff);
        a.speaking = random.nextInt(4) == 0;
        a.level = random.nextInt(100);
        a.score = random.nextInt(-1000, 100_000);
        a.joined = 1_800_000_000_000L + random.nextInt(1 << 30);
        a.team = random.nextInt(4) == 0 ? -1 : random.nextInt(300);
        a.holds = random.nextBoolean();
        a.holdingHigh = random.nextLong();
        a.holdingLow = random.nextLong();
        a.holding = new UUID(a.holdingHigh, a.holdingLow);
        return a;
    }

    private void name(String newName, String newMesh) {
        name = newName;
        mesh = newMesh;
        nameLength = name.getBytes(UTF_8).length;
        meshLength = mesh.length();
        System.arraycopy((name + mesh).getBytes(UTF_8), 0, text, 0, nameLength + meshLength);
    }

    /** A velocity's component in its steps of 0.01, for the peers. They need not check its range. */
    static int steps(float speed) {
        return (int) (speed * 100 + 2000.5f) - 2000;
    }

    static float speed(int steps) {
        return steps / 100f;
    }

    int halfPoints() {
        return (int) (health * 2 + 0.5);
    }

    /** Every value, to check that a codec loses none. */
    String describe(boolean strings) {
        return List.of(
                        strings ? name + mesh : new String(text, 0, nameLength + meshLength, UTF_8),
                        Arrays.toString(position),
                        Arrays.toString(velocity),
                        Arrays.toString(orientation),
                        health,
                        height,
                        stance,
                        color,
                        speaking,
                        level,
                        score,
                        joined,
                        team,
                        holds ? new UUID(holdingHigh, holdingLow) : "nothing")
                .toString();
    }
}
