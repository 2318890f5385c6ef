package dev.vwip.cli.common;

import dev.vwip.net.Tls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --trust}, for a command that takes a bubble's URL. */
public final class TrustOption {
    @Option(
            names = "--trust",
            paramLabel = "PEM",
            description =
                    "For mxps:// and HTTPS, believe this certificate or authority besides the system's. May be repeated.")
    private List<Path> files = new ArrayList<>();

    public Tls read() throws IOException {
        Tls tls = Tls.system();
        for (Path file : files) {
            tls = tls.trusting(file);
        }
        return tls;
    }
}
