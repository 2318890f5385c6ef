package dev.vwip.cli;

import dev.vwip.testkit.TestFiles;
import java.nio.file.Path;

/** A version of vwip that a test can run. */
public enum Release {
    FIRST,
    TODAY;

    /** That of the command line, which includes the library. */
    String classPath() {
        return this == TODAY
                ? System.getProperty("java.class.path")
                : TestFiles.release1()
                        .resolve(Path.of("cli/target/launcher/jars/vwip.jar"))
                        .toString();
    }

    /** Prepares a process of its command line. */
    public ProcessBuilder process(Object... args) {
        ProcessBuilder process = Vwip.process(args);
        process.command().set(process.command().indexOf("-cp") + 1, classPath());
        return process;
    }
}
