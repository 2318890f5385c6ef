package dev.vwip.cli.capture;

import java.util.HashSet;
import java.util.Set;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --port}, which overrides recognition by structure. */
final class PortOption {
    @Option(
            names = "--port",
            paramLabel = "N",
            split = ",",
            converter = Port.class,
            description = "Take UDP on this port as MXP, and nothing else. May be repeated.")
    private Set<Integer> ports = new HashSet<>();

    Set<Integer> ports() {
        return ports;
    }

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 0xffff) {
                throw new TypeConversionException("'" + text + "' is not a port from 0 to 65535");
            }
            return Integer.valueOf(text);
        }
    }
}
