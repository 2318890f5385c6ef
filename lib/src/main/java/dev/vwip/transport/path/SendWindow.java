package dev.vwip.transport.path;

/**
 * How many bytes may be on their way. An acknowledgement confirms that all that was sent before its datagram has left
 * the path, so this bounds movements too, although few of them are acknowledged. The window grows while
 * acknowledgements come back promptly, and never to more than four times what has been used.
 */
public final class SendWindow {
    static final int FIRST_BYTES = 8 * DatagramSize.SAFE_BYTES;

    private long bytes = FIRST_BYTES;
    private long confirmed;
    private long used;

    public long bytes() {
        return bytes;
    }

    /** How much of all that was sent is known to have left the path. */
    public long confirmed() {
        return confirmed;
    }

    /**
     * The count of bytes sent at which movements stop. Guaranteed messages come first: they get all of a window that
     * they fill, or would half fill on a path of which little is known yet.
     */
    public long endForMovements(long guaranteedInFlight, long guaranteedInAll) {
        boolean taken = confirmed < FIRST_BYTES ? guaranteedInAll >= FIRST_BYTES / 2 : guaranteedInFlight >= bytes;
        return taken ? 0 : confirmed + bytes;
    }

    /**
     * @param through the count of bytes sent, up to the end of the acknowledged datagram
     * @param sent the same count now
     * @param growth by how many times the newly confirmed bytes the window may grow
     */
    void confirm(long through, long sent, int growth) {
        long newly = Math.max(0, through - confirmed);
        used = Math.max(sent - confirmed, used - newly / 8);
        confirmed += newly;
        bytes = Math.min(bytes + growth * newly, Math.max(FIRST_BYTES, 4 * used));
    }

    void halve() {
        set(bytes / 2);
    }

    void set(long most) {
        bytes = Math.max(2 * DatagramSize.SAFE_BYTES, most);
    }
}
