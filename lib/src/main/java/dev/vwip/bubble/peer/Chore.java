package dev.vwip.bubble.peer;

/** Work that a bubble does twenty times a second, for as long as there is any. */
public interface Chore {
    boolean isBusy();

    void run();
}
