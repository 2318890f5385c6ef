package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Sketch;
import dev.vwip.table.payload.Layout;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class StateTest {
    private final Table table = Table.of(Sketch.schema("""
            1:name:string 2:score:int32 3:gaze:quat{bits='10'} 4:stance:enum{values='sit run'}
            [5:holding:uuid] [6:level:range{min='0.1' max='0.7' step='0.1'}] [7:path:list{of='vec2'}]
            [8:slots:list{of='int8'}] [9:tags:list{of='string'}]"""));
    private final Field name = table.field("name");
    private final Field score = table.field("score");
    private final Field gaze = table.field("gaze");
    private final Field stance = table.field("stance");

    private State sample() {
        State state =
                table.newState().setString(name, "Björn").setLong(score, -7).setString(stance, "sit");
        return state.setFloats(gaze, new float[] {0, 0, 0, -2});
    }

    @Test
    void typedValuesAreThoseOfJson() {
        byte[] payload = sample().setUuid(table.field(5), new UUID(1, 2))
                .setDouble(table.field(6), 0.7f)
                .toBytes();
        assertThat(table.decode(payload).toString().replace('"', '\''))
                .isEqualTo("{'name':'Björn','score':-7,'gaze':[0.0,0.0,0.0,1.0],'stance':'sit',"
                        + "'holding':'00000000-0000-0001-0000-000000000002','level':0.7}");
        State read = table.newState().read(payload);
        assertThat(read.getString(name)).isEqualTo("Björn");
        assertThat(read.length(name)).isEqualTo(6);
        assertThat(read.getLong(score)).isEqualTo(-7);
        assertThat(read.getOrdinal(stance)).isEqualTo(1);
        assertThat(read.getUuid(table.field(5))).isEqualTo(new UUID(1, 2));
        assertThat(read.getDouble(table.field(6))).isEqualTo(0.7);
    }

    @Test
    void aListsElementsAreReadInPlace() {
        byte[] payload = table.update(
                sample().toBytes(),
                Table.parseJson("{\"path\":[[1,2],[3,4]],\"slots\":[5,-6],\"tags\":[\"a\",\"b\"]}"));
        State state = table.newState().read(payload);
        Elements elements = state.elements(table.field("path"));
        assertThat(elements.next()).isTrue();
        assertThat(elements.next()).isTrue();
        assertThat(elements.current().getFloats(elements.field(), new float[2])).containsExactly(3, 4);
        assertThat(elements.next()).isFalse();
        Elements tags = state.elements(table.field("tags"));
        assertThat(tags.next()).isTrue();
        assertThat(tags.next()).isTrue();
        assertThat(tags.current().getString(tags.field())).isEqualTo("b");
        assertThat(state.length(table.field("slots"))).isEqualTo(2);
    }

    @Test
    void aPackedRotationIsCloseToTheOriginal() {
        Random random = new Random(1);
        State state = sample();
        for (int i = 0; i < 1000; i++) {
            float[] sent = {
                random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1)
            };
            float[] got = state.read(state.setFloats(gaze, sent).toBytes()).getFloats(gaze, new float[4]);
            double cosine = Math.abs(dot(sent, got)) / Math.sqrt(dot(sent, sent));
            assertThat(Math.toDegrees(2 * Math.acos(Math.min(1, cosine)))).isCloseTo(0, within(0.3));
        }
    }

    private static double dot(float[] a, float[] b) {
        return (double) a[0] * b[0] + (double) a[1] * b[1] + (double) a[2] * b[2] + (double) a[3] * b[3];
    }

    @Test
    void misuseIsRefusedAndLosesNothing() {
        State state = sample();
        assertThatThrownBy(() -> state.getDouble(name)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> state.getLong(Table.of(table.schema()).field("score")))
                .hasMessageContaining("another table");
        assertThatThrownBy(() -> state.getUuid(table.field(5))).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> state.setLong(score, 1L << 31)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> state.setBytes(name, new byte[] {-1}, 0, 1)).isInstanceOf(BadInputException.class);
        assertThat(state.toBytes()).isEqualTo(sample().toBytes());
    }

    @Test
    void aHotTableAllocatesNothingAndWritesOnlyItsPayload() {
        byte[] payload = table.update(sample().toBytes(), Table.parseJson("{\"slots\":[1,2],\"tags\":[\"a\"]}"));
        byte[] out = new byte[payload.length + 20];
        Arrays.fill(out, (byte) 1);
        State state = table.newState();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        use(state, payload, out, Layout.USES_BEFORE_SPECIALISING);
        long before = threads.getCurrentThreadAllocatedBytes();
        use(state, payload, out, 100_000);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                .as("bytes for 100,000 uses")
                .isLessThan(50_000);
        assertThat(state.values.layout.codec()).isNotNull();
        assertThat(Arrays.copyOfRange(out, 3, 3 + payload.length)).isEqualTo(payload);
        assertThat(Arrays.copyOfRange(out, 3 + payload.length, out.length)).containsOnly(1);
    }

    private void use(State state, byte[] payload, byte[] out, int times) {
        float[] rotation = new float[4];
        byte[] text = "Björn".getBytes(UTF_8);
        Field slots = table.field("slots");
        for (int i = 0; i < times; i++) {
            state.read(payload).setFloats(gaze, state.getFloats(gaze, rotation)).setLong(score, state.getLong(score));
            state.setBytes(name, text, 0, state.getBytes(name, text, 0)).write(out, 3);
            for (Elements elements = state.elements(slots); elements.next(); ) {
                rotation[0] += (float) elements.current().getLong(elements.field());
            }
        }
    }
}
