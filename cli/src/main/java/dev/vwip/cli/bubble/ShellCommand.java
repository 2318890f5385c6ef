package dev.vwip.cli.bubble;

import dev.vwip.cli.bubble.terminal.BatchShell;
import dev.vwip.cli.bubble.terminal.InteractiveShell;
import dev.vwip.cli.bubble.terminal.ShellDriver;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.TrustOption;
import dev.vwip.cli.common.UrlText;
import dev.vwip.net.ShellHost;
import dev.vwip.net.Tls;
import dev.vwip.script.Script;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip bubble shell}. */
@Command(
        name = "shell",
        header = "Take part in a bubble from a prompt or a script.",
        description = {
            "With no URL it starts a local bubble that others can join, and its first line of output is: listening"
                    + " mxp://HOST:PORT/ID. With a URL it joins that bubble, ours or any other of MXP 0.5. Its avatar"
                    + " starts at the origin.",
            "At the prompt, 'help' lists the commands, Tab completes, Ctrl-C cancels the running command and Ctrl-D"
                    + " leaves. On a pipe it runs each line as it comes, and ends with its input. A script or a pipe"
                    + " stops at the first failure, names file and line, and exits with status 1.",
            "A password comes from --secret-file, --ask-secret or the environment variable VWIP_SECRET."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip bubble shell",
            "  vwip bubble shell --script testdata/scripts/tour.vw",
            "  vwip bubble shell mxp://127.0.0.1:1253 --as ada --ask-secret",
            "  echo objects | vwip bubble shell mxp://127.0.0.1:1253"
        })
final class ShellCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "URL",
            converter = UrlText.class,
            description = "The bubble to join: mxp://HOST[:PORT][/BUBBLE[/LOCATION]], or mxps:// for an encrypted one.")
    private @Nullable MxpUrl url;

    @Option(
            names = "--script",
            paramLabel = "FILE",
            description = "Run this script and exit. It is checked before anything is sent.")
    private @Nullable Path scriptFile;

    @Mixin
    private ScriptOptions values;

    @Mixin
    private ShellJoinOptions guest;

    @Mixin
    private TrustOption trust;

    @Mixin(name = "local")
    private LocalBubble local;

    private final Console console;

    ShellCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        check();
        Script script = scriptFile == null || Console.isStandard(scriptFile) ? null : values.load(scriptFile);
        Tls tls = trust.read();
        boolean interactive = scriptFile == null
                && console.terminals().in()
                && console.terminals().out();
        try (ShellDriver driver = interactive ? new InteractiveShell(console) : new BatchShell(console, script);
                LocalBubble started = local) {
            ShellHost.Settings settings =
                    url == null ? started.start(driver, tls) : new ShellHost.Settings(url, driver);
            Farewell farewell;
            try (ShellHost host = guest.join(values.applyTo(settings.tls(tls)), driver)) {
                driver.drive(host);
                farewell = new Farewell(host.participant());
            }
            farewell.check();
        }
        return Exit.OK;
    }

    private void check() throws IOException {
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            if (url != null
                    && Objects.requireNonNull(spec.mixins().get("local")).findOption(option.longestName()) != null) {
                throw new ParameterException(
                        spec.commandLine(),
                        option.longestName() + " is for a local bubble, so it does not go with a URL"
                                + (option.longestName().equals("--name") ? "; --as names the participant" : ""));
            }
        }
        local.check(spec.commandLine());
        guest.check(spec.commandLine());
    }
}
