package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.ChatDialect;
import dev.vwip.cli.common.OptionNumbers;
import dev.vwip.store.Store;
import dev.vwip.transport.path.DatagramSize;
import dev.vwip.wire.Ids;
import dev.vwip.wire.codec.Packets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What a bubble is called, how large it and its datagrams are, and what it keeps participants from. */
final class BubbleOptions {
    static final float DEFAULT_AWARENESS = 250;

    private static final int MAX_NAME_BYTES = 40;

    @Option(
            names = "--id",
            paramLabel = "UUID",
            converter = Id.class,
            description = "The bubble's id. Default: that of --data, or else a random one.")
    private @Nullable UUID id;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            converter = Name.class,
            description = "Its name, of at most 40 bytes. Default: ${DEFAULT-VALUE}.")
    private String name = "bubble";

    @Option(
            names = "--range",
            paramLabel = "M",
            converter = Metres.class,
            description = "Its radius in metres. Default: 1000.")
    private float range = 1000;

    @Option(
            names = "--awareness",
            paramLabel = "M",
            converter = Metres.class,
            description = "How far an avatar sees, unless it asks otherwise. Default: 250.")
    private float awareness = DEFAULT_AWARENESS;

    @Option(
            names = "--datagram-bytes",
            paramLabel = "N",
            converter = DatagramBytes.class,
            description = "The largest datagram to send, from 576 to 1452. A peer whose path drops large ones gets 1200"
                    + " at most in any case. Default: 1452.")
    private int datagramBytes = Packets.MAX_SENT_BYTES;

    @Option(
            names = "--plain-chat",
            paramLabel = "FORM",
            converter = Chat.class,
            description =
                    "How a peer without the extension is sent chat: text, gpb, as-sent, or auto for the form that it uses itself. Default: auto.")
    private ChatDialect plainChat = ChatDialect.AUTO;

    @Option(
            names = "--max-speed",
            paramLabel = "M",
            converter = Metres.class,
            description =
                    "The most metres a second that a participant may move an object, on average over two seconds. One that is"
                            + " faster is put back. Default: no limit.")
    private @Nullable Float maxSpeed;

    @Option(
            names = "--own-component",
            paramLabel = "NAME",
            description = "Let only plugins and daemons set this metadata component. May be repeated.")
    private List<String> ownedComponents = new ArrayList<>();

    String name() {
        return name;
    }

    BubbleConfig config() {
        BubbleConfig config = new BubbleConfig()
                .name(name)
                .range(range)
                .awareness(awareness)
                .plainChat(plainChat)
                .datagramBytes(datagramBytes);
        ownedComponents.forEach(config::ownComponent);
        Optional.ofNullable(maxSpeed).ifPresent(config::maxSpeed);
        return id == null ? config : config.id(id);
    }

    Store openStore(Path folder) throws IOException {
        return id == null ? Store.open(folder) : Store.open(folder, id);
    }

    static final class Id implements ITypeConverter<UUID> {
        @Override
        public UUID convert(String text) {
            return Ids.parse(text)
                    .filter(id -> !id.equals(Ids.NIL))
                    .orElseThrow(() -> new TypeConversionException("'" + text
                            + "' is not a UUID other than the nil one, such as 0b0bb1e0-0000-4000-8000-000000000001"));
        }
    }

    static final class Chat implements ITypeConverter<ChatDialect> {
        @Override
        public ChatDialect convert(String text) {
            return Arrays.stream(ChatDialect.values())
                    .filter(form -> form.name().replace('_', '-').equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not auto, text, gpb or as-sent"));
        }
    }

    static final class Name implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (text.getBytes(UTF_8).length > MAX_NAME_BYTES) {
                throw new TypeConversionException("MXP carries a name of at most " + MAX_NAME_BYTES + " bytes");
            }
            return text;
        }
    }

    static final class DatagramBytes implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            int bytes = text.matches("\\d{1,4}") ? Integer.parseInt(text) : 0;
            if (bytes < DatagramSize.MIN_BYTES || bytes > Packets.MAX_SENT_BYTES) {
                throw new TypeConversionException("'" + text + "' is not a number of bytes from "
                        + DatagramSize.MIN_BYTES + " to " + Packets.MAX_SENT_BYTES);
            }
            return bytes;
        }
    }

    static final class Metres implements ITypeConverter<Float> {
        @Override
        public Float convert(String text) {
            float metres = OptionNumbers.decimal(text);
            if (Float.isNaN(metres) || metres <= 0 || metres > 1e9f) {
                throw new TypeConversionException("'" + text + "' is not a number of metres above 0 and up to 1e9");
            }
            return metres;
        }
    }
}
