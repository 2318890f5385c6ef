package dev.vwip.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.MxpUrl;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a bubble's URL from the command line. */
public final class UrlText implements ITypeConverter<MxpUrl> {
    private static final int MAX_BUBBLE_BYTES = 40;
    private static final int MAX_LOCATION_BYTES = 28;

    @Override
    public MxpUrl convert(String text) {
        try {
            MxpUrl url = MxpUrl.parse(text);
            if (url.bubbleName().getBytes(UTF_8).length > MAX_BUBBLE_BYTES
                    || url.location().getBytes(UTF_8).length > MAX_LOCATION_BYTES
                    || url.toString().indexOf(0) >= 0) {
                throw new TypeConversionException("MXP carries a bubble's name in 40 bytes, and a location in 28");
            }
            return url;
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
