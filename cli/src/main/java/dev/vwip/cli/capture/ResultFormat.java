package dev.vwip.cli.capture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.cli.common.Console;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** {@code --format}, for the commands whose result is text or one JSON value. */
final class ResultFormat {
    private enum Format {
        TEXT,
        JSON
    }

    @Option(names = "--format", paramLabel = "text|json", description = "The form of the result. The default is text.")
    private Format format = Format.TEXT;

    boolean isJson() {
        return format == Format.JSON;
    }

    void print(Console console, Supplier<List<String>> text, Supplier<JsonNode> json) throws IOException {
        for (String line : isJson() ? List.of(json.get().toString()) : text.get()) {
            console.println(Printable.escape(line));
        }
        console.out().flush();
    }
}
