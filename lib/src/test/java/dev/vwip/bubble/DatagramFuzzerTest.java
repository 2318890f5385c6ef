package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DatagramFuzzerTest {
    @Test
    void junkNeverStopsABubbleOrAParticipant() throws IOException {
        List<byte[]> records = soundRecords();
        Random random = new Random(1);
        for (int run = 0; run < 60; run++) {
            ByteArrayOutputStream input = new ByteArrayOutputStream();
            for (int i = 0; i < 60; i++) {
                byte[] record = records.get(random.nextInt(records.size())).clone();
                record[0] = (byte) random.nextInt(4);
                for (int damage = random.nextInt(3); damage > 0 && record.length > 4; damage--) {
                    record[random.nextInt(4, record.length)] = (byte) random.nextInt();
                }
                input.writeBytes(record);
            }

            assertThatCode(() -> DatagramFuzzer.fuzzerTestOneInput(input.toByteArray()))
                    .doesNotThrowAnyException();
        }
    }

    /** The one-frame messages of a simulation, a few of each type, as the fuzzer's records. */
    static List<byte[]> soundRecords() {
        Simulation simulation = new Simulation(1);
        Map<MessageType, Integer> counts = new EnumMap<>(MessageType.class);
        List<byte[]> records = new ArrayList<>();
        simulation.network.onSend(datagram -> {
            for (PacketReader frame = datagram.read(); frame.nextFrame(); ) {
                if (frame.frameCount() == 1 && counts.merge(frame.type(), 1, Integer::sum) <= 3) {
                    records.add(ByteBuffer.allocate(4 + frame.size())
                            .put((byte) 1)
                            .put((byte) frame.typeCode())
                            .putShort((short) frame.size())
                            .put(frame.bytes(), frame.dataOffset(), frame.size())
                            .array());
                }
            }
        });
        simulation.storm();
        return records;
    }
}
