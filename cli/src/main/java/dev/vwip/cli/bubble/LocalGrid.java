package dev.vwip.cli.bubble;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.HostPort;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.io.text.Printable;
import dev.vwip.net.Network;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs a grid's bubbles in this process, each as {@code bubble serve} would. When one fails, all stop. */
final class LocalGrid {
    private static final List<String> ADDRESSES = List.of("--listen", "--http", "--listen-secure");

    private final GridLayout layout;
    private final String name;
    private final ServeArguments shared;
    private final CommandLine command;
    private final CompletableFuture<Void> stop = new CompletableFuture<>();
    private final List<ServeCommand.Started> started = new ArrayList<>();
    private final List<CompletableFuture<Void>> ends = new ArrayList<>();

    LocalGrid(GridLayout layout, String name, ServeArguments shared, CommandLine command) {
        this.layout = layout;
        this.name = name;
        this.shared = shared.has("--listen") ? shared : shared.with("--listen", "127.0.0.1:" + MxpUrl.DEFAULT_PORT);
        this.command = command;
    }

    void run(Console console) throws IOException {
        InetAddress host = address("--listen").resolve().getAddress();
        if (host.isAnyLocalAddress()) {
            throw new ParameterException(
                    command,
                    "--listen needs the address by which participants reach this machine, since the bubbles send them to each other");
        }
        StopSignal signal = StopSignal.runs(() -> stop.complete(null));
        try (signal) {
            try {
                startAll(shared.adding("--allow-link", host.getHostAddress()), console);
                Network.await(stop);
            } finally {
                stop.complete(null);
                all(ends).exceptionally(reportedBelow -> null).join();
            }
            Network.await(all(ends));
        }
    }

    /** One after another, since a cell must know the ports that the earlier ones got. */
    private void startAll(ServeArguments common, Console console) throws IOException {
        for (int cell = 0; cell < layout.size(); cell++) {
            CompletableFuture<ServeCommand.Started> ready = start(ServeCommand.of(arguments(cell, common), console));
            if (!await(ready)) {
                return;
            }
            started.add(ready.join());
        }
        if (await(all(started.stream().map(ServeCommand.Started::linked).toList()))) {
            announce(console);
        }
    }

    private ServeArguments arguments(int cell, ServeArguments common) {
        ServeArguments own = common.with("--name", name + "-" + cell);
        for (String option : ADDRESSES) {
            if (common.has(option)) {
                HostPort first = address(option);
                own = own.with(option, "[" + first.host() + "]:" + (first.port() == 0 ? 0 : first.port() + cell));
            }
        }
        for (String folder : common.all("--data")) {
            own = own.with("--data", Path.of(folder, String.valueOf(cell)).toString());
        }
        return layout.place(cell, own, other -> started.get(other).url().toString());
    }

    private HostPort address(String option) {
        HostPort first = new HostPort.Text().convert(shared.find(option).orElseThrow());
        if (first.port() + layout.size() - 1 > 0xffff) {
            throw new ParameterException(command, option + " leaves no room for " + layout.size() + " ports");
        }
        return first;
    }

    private CompletableFuture<ServeCommand.Started> start(ServeCommand serve) {
        CompletableFuture<ServeCommand.Started> ready = new CompletableFuture<>();
        CompletableFuture<Void> end = new CompletableFuture<>();
        ends.add(end);
        Runnable life = () -> {
            try {
                serve.run(stop, layout.size(), ready::complete);
                end.complete(null);
            } catch (IOException | RuntimeException | Error e) {
                end.completeExceptionally(e);
                stop.completeExceptionally(e);
            }
        };
        new Thread(life, "vwip-cell").start();
        return ready;
    }

    /** Returns false if the grid is to stop. */
    private boolean await(CompletableFuture<?> step) throws IOException {
        Network.await(CompletableFuture.anyOf(step, stop));
        return !stop.isDone();
    }

    private static CompletableFuture<Void> all(List<CompletableFuture<Void>> steps) {
        return CompletableFuture.allOf(steps.toArray(CompletableFuture[]::new));
    }

    private void announce(Console console) throws IOException {
        for (ServeCommand.Started cell : started) {
            for (String line : cell.addresses()) {
                console.println(line);
            }
        }
        for (int cell = 0; cell < layout.size(); cell++) {
            console.println("cell " + Printable.escape(name) + "-" + cell + " " + layout.describe(cell));
        }
        console.println(started.get(0).transport());
        console.out().flush();
    }
}
