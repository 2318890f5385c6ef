package dev.vwip.cli.bubble.terminal;

import dev.vwip.script.Screen;
import dev.vwip.script.ScriptHost;
import java.io.IOException;

/** The user's side of the shell: where commands come from, and where output goes. */
public interface ShellDriver extends Screen, AutoCloseable {
    /** Runs commands until they end. */
    void drive(ScriptHost host) throws IOException;

    @Override
    default void close() throws IOException {}
}
