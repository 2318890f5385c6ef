package dev.vwip.cli.bubble;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleLimits;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** An option for each of a bubble's limits. */
final class LimitOptions {
    private static final String DEFAULT = " Default: ${DEFAULT-VALUE}.";

    @Option(
            names = "--max-connections",
            paramLabel = "N",
            converter = Count.class,
            description = "Participants and links together." + DEFAULT)
    private int connections = BubbleLimits.DEFAULT.connections();

    @Option(
            names = "--max-objects",
            paramLabel = "N",
            converter = Count.class,
            description = "Objects in the whole bubble." + DEFAULT)
    private int objects = BubbleLimits.DEFAULT.objects();

    @Option(
            names = "--max-objects-per-participant",
            paramLabel = "N",
            converter = Count.class,
            description = "Objects that one participant owns." + DEFAULT)
    private int objectsPerParticipant = BubbleLimits.DEFAULT.objectsPerParticipant();

    @Option(
            names = "--max-payload-bytes",
            paramLabel = "N",
            converter = Count.class,
            description = "Bytes of one object's state, action or interaction." + DEFAULT)
    private int payloadBytes = BubbleLimits.DEFAULT.payloadBytes();

    @Option(
            names = "--max-schemas",
            paramLabel = "N",
            converter = Count.class,
            description = "Decoder tables that connected participants have sent." + DEFAULT)
    private int schemas = BubbleLimits.DEFAULT.schemas();

    @Option(
            names = "--max-pending-requests",
            paramLabel = "N",
            converter = Count.class,
            description = "One participant's requests that await an answer." + DEFAULT)
    private int pendingRequests = BubbleLimits.DEFAULT.pendingRequests();

    @Option(
            names = "--max-partial-messages",
            paramLabel = "N",
            converter = Count.class,
            description = "One peer's messages that have begun to arrive." + DEFAULT)
    private int partialMessages = BubbleLimits.DEFAULT.partialMessages();

    @Option(
            names = "--max-partial-bytes",
            paramLabel = "N",
            converter = Count.class,
            description = "Bytes of one peer's partial messages." + DEFAULT)
    private int partialBytes = BubbleLimits.DEFAULT.partialBytes();

    @Option(
            names = "--max-queued-bytes",
            paramLabel = "N",
            converter = Count.class,
            description = "Bytes of guaranteed messages that wait for one peer." + DEFAULT)
    private int queuedBytes = BubbleLimits.DEFAULT.queuedBytes();

    @Option(
            names = "--max-fanout-rate",
            paramLabel = "N",
            converter = Count.class,
            description =
                    "Bytes a second that one participant makes the bubble send before it is slowed down." + DEFAULT)
    private int fanoutRate = BubbleConfig.DEFAULT_FANOUT_BYTES_PER_SECOND;

    BubbleConfig configure(BubbleConfig config) {
        return config.limits(limits()).fanoutBytesPerSecond(fanoutRate);
    }

    BubbleLimits limits() {
        return new BubbleLimits(
                connections,
                objects,
                objectsPerParticipant,
                payloadBytes,
                schemas,
                pendingRequests,
                partialMessages,
                partialBytes,
                queuedBytes);
    }

    static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("[1-9]\\d{0,8}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 999999999");
            }
            return Integer.valueOf(text);
        }
    }
}
