package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MoveBatchTest {
    private static final UUID A = new UUID(1, 1);
    private static final UUID B = new UUID(2, 2);
    private static final UUID C = new UUID(3, 3);

    private final ObjectNumbers numbers = new ObjectNumbers();
    private final TextCache texts = new TextCache();
    private final MoveBatch batch = new MoveBatch(numbers, texts);

    private static Pose at(float x) {
        return new Pose().set(new Vec3(x, 0, 0), Quat.IDENTITY);
    }

    private String drained() {
        return US_ASCII.decode(batch.drain()).toString();
    }

    @Test
    void onlyTheLatestMovementCountsAndAChangeOrADepartureOutdatesIt() {
        List.of(A, B, C).forEach(batch::restate);
        for (int x = 0; x <= 100; x++) {
            for (UUID id : List.of(A, B, C)) {
                batch.move(id, at(x));
            }
        }
        batch.restate(B);
        batch.forget(C);

        assertThat(drained()).isEqualTo("{\"event\":\"move\",\"moves\":[[1,100,0,0,0,0,0,1]]}");
        assertThat(drained()).isEmpty();
    }

    @Test
    void theLongestNumbersFitAndAreExact() {
        float longest = -1.00000075E-36f;
        batch.restate(A);

        batch.move(
                A, new Pose().set(new Vec3(0x1p31f, -0x1p31f, longest), new Quat(longest, longest, longest, longest)));

        assertThat(JsonSocket.json(drained()).at("/moves/0").valueStream().map(JsonNode::floatValue))
                .containsExactly(1f, 0x1p31f, -0x1p31f, longest, longest, longest, longest, longest);
    }

    @Test
    void anIndexLastsWhileAnyoneSeesTheObject() {
        MoveBatch other = new MoveBatch(numbers, texts);
        int index = batch.restate(A);
        assertThat(other.restate(A)).isEqualTo(index);

        batch.forget(A);
        assertThat(other.indexOf(A)).isEqualTo(index);
        assertThat(batch.indexOf(A)).isZero();
        other.forgetAll();
        assertThat(numbers.find(A)).isNull();
    }
}
