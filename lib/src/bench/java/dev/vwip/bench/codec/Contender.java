package dev.vwip.bench.codec;

import java.io.IOException;

/** One way to send an avatar. Each keeps and reuses whatever its library lets it. */
interface Contender {
    /** Returns the length. */
    int encode(Avatar avatar, byte[] out) throws IOException;

    void decode(byte[] bytes, Avatar into) throws IOException;

    /** A name that ends in {@code -bytes} copies text as UTF-8, and so allocates nothing. */
    static Contender named(String name) throws IOException {
        return switch (name) {
            case "vwip", "vwip-bytes" -> new VwipContender(usesStrings(name));
            case "generated" -> new GeneratedContender();
            case "sbe", "sbe-bytes" -> new SbeContender(usesStrings(name));
            case "protobuf" -> new ProtobufContender();
            case "dynamic" -> new DynamicContender();
            case "avro" -> new AvroContender();
            default -> throw new IllegalArgumentException(name);
        };
    }

    static boolean usesStrings(String name) {
        return !name.endsWith("-bytes");
    }
}
