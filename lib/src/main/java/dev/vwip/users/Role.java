package dev.vwip.users;

import java.util.Locale;

/** What a participant may do. */
public enum Role {
    /** Acts only through its own objects. */
    PARTICIPANT,
    /** MXP's daemon, which may also change and eject the objects of others. */
    DAEMON;

    /** Its name in a users file. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
