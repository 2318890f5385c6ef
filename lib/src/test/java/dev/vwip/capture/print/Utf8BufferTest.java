package dev.vwip.capture.print;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8BufferTest {
    @Test
    void floatsAreTheShortestThatReadBack() {
        Random random = new Random(1);
        Utf8Buffer out = new Utf8Buffer();
        for (int i = 0; i < 200_000; i++) {
            sameAsSchubfach(out, Float.intBitsToFloat(random.nextInt()));
            sameAsSchubfach(out, (random.nextFloat() - 0.5f) * 2000);
        }
        for (int exponent = -20; exponent < 30; exponent++) {
            float power = Math.scalb(1f, exponent);
            for (float value : new float[] {Math.nextDown(power), power, Math.nextUp(power), 0f, -0f, 1e-3f, 1e7f}) {
                sameAsSchubfach(out, value);
            }
        }
        assertThat(new Utf8Buffer()
                        .decimal(0.1f)
                        .put(' ')
                        .decimal(-1.5f)
                        .put(' ')
                        .decimal(3))
                .hasToString("0.1 -1.5 3.0");
    }

    @Test
    void wholeNumbersOfEveryLength() {
        for (long power = 1; power < 1e18; power *= 10) {
            for (long value : new long[] {power - 1, power, power + 1, -power}) {
                assertThat(new Utf8Buffer().number(value)).hasToString(Long.toString(value));
            }
        }
    }

    @Test
    void anArrayOfFloatsIsWrittenWholeOrNotAtAll() {
        ByteBuffer floats = ByteBuffer.allocate(20).order(ByteOrder.LITTLE_ENDIAN);
        floats.putFloat(-0f).putFloat(-Float.MIN_NORMAL).putFloat(2.5f);
        floats.putFloat(Float.NEGATIVE_INFINITY).putFloat(Float.NaN);
        Utf8Buffer out = new Utf8Buffer();
        assertThat(out.decimals(floats.array(), 0, 12)).isTrue();
        assertThat(out.decimals(floats.array(), 8, 16)).isFalse();
        assertThat(out.decimals(floats.array(), 16, 20)).isFalse();
        assertThat(out).hasToString("[-0.0,-1.1754944E-38,2.5]");
    }

    @Test
    void timesStayRightPast2038And2106() {
        assertThat(new Utf8Buffer().instant(0)).hasToString("1970-01-01T00:00:00.000000Z");
        assertThat(new Utf8Buffer().instant((1L << 31) * 1_000_000_000 + 1000))
                .hasToString("2038-01-19T03:14:08.000001Z");
        assertThat(new Utf8Buffer().instant((1L << 32) * 1_000_000_000 + 1))
                .hasToString("2106-02-07T06:28:16.000000001Z");
    }

    @Test
    void stringsAreJsonAndCannotSteerATerminal() {
        assertThat(new Utf8Buffer().quoted("a\"\\\n\u001b[0m\u009bö"))
                .hasToString("\"a\\\"\\\\\\n\\u001b[0m\\u009bö\"");
    }

    private static void sameAsSchubfach(Utf8Buffer out, float value) {
        out.truncate(0);
        assertEquals(NumberOutput.toString(value, true), out.decimal(value).toString());
    }
}
