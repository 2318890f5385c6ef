package dev.vwip.load;

import dev.vwip.script.Script;
import dev.vwip.wire.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Participants that behave alike.
 *
 * @param rate movements a second of each walker
 * @param area the side in metres of the square that they start and walk in
 * @param center the middle of that square
 * @param speed metres a second at which they walk at random; at 0 they stand, unless the script moves them
 * @param script what each of them runs, with the variables {@code $n}, {@code $member} and {@code $group}, and those of its persona
 * @param visits null for a crowd of a fixed size. With them, {@code participants} is their {@link Visits#crowd}
 * @param url how they reach the bubble, by {@code mxp}, {@code mxps}, or {@code ws} or {@code wss} for its gateway; empty for the run's
 * @param erratic whether they turn and change speed at each step, and do not walk in straight lines
 */
public record Group(
        String name,
        int participants,
        double rate,
        double area,
        Vec3 center,
        double speed,
        @Nullable Script script,
        Persona persona,
        @Nullable Visits visits,
        String url,
        boolean erratic) {
    static final int MAX_PARTICIPANTS = 1_000_000;

    static final Group WALKERS = new Group("walker", 10, 10, 100, Vec3.ZERO, 1.4, null);

    public Group {
        check(participants >= 0 && participants <= MAX_PARTICIPANTS, "participants must be from 1 to 1,000,000");
        check(visits == null || participants > 0, "a group that arrives has at least 1 participant");
        check(rate >= 0.1 && rate <= 100, "rate must be from 0.1 to 100 movements a second");
        check(area >= 0 && area <= 100_000, "area must be from 0 to 100,000 metres");
        check(center.distance(Vec3.ZERO) <= 100_000, "center must be within 100,000 metres of the origin");
        check(speed >= 0 && speed <= 1000, "speed must be from 0 to 1,000 metres a second");
        check(speed == 0 || area >= 1, "walkers need an area of at least 1 metre");
    }

    /** A crowd of a fixed size, with bare avatars. */
    public Group(
            String name,
            int participants,
            double rate,
            double area,
            Vec3 center,
            double speed,
            @Nullable Script script) {
        this(name, participants, rate, area, center, speed, script, Persona.NONE, null, "", false);
    }

    private static void check(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }

    Group with(int newParticipants, double newRate, double newArea) {
        Visits scaled =
                visits == null || newParticipants == 0 ? null : visits.scaled((double) newParticipants / participants);
        return new Group(name, newParticipants, newRate, newArea, center, speed, script, persona, scaled, url, erratic);
    }

    Group walkingErratically() {
        return new Group(name, participants, rate, area, center, speed, script, persona, visits, url, true);
    }
}
