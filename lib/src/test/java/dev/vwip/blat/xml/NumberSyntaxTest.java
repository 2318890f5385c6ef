package dev.vwip.blat.xml;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberSyntaxTest {
    private static float parse(String text) {
        return NumberSyntax.parse(text.toCharArray(), text.length());
    }

    @ParameterizedTest
    @CsvSource({
        "1.0,1",
        "-0.0,0",
        "0.1,0.1",
        "100,100",
        "0.00025,0.00025",
        "0.000025,2.5e-5",
        "2e10,2e10",
        "1.17549435E-38,1.1754944e-38",
        "3.3554448E7,33554450"
    })
    void writesPlainly(float value, String expected) {
        assertThat(NumberSyntax.format(value)).isEqualTo(expected);
    }

    @Test
    void writesTheFewestDigitsThatComeBack() {
        new Random(1)
                .ints(20_000)
                .mapToObj(Float::intBitsToFloat)
                .filter(value -> Float.isFinite(value) && Math.abs(value) >= Float.MIN_NORMAL)
                .forEach(value -> {
                    String text = NumberSyntax.format(value);
                    assertThat(parse(text)).isEqualTo(value);
                    int digits = new BigDecimal(text).stripTrailingZeros().precision();
                    if (digits > 1) {
                        assertThat(Float.parseFloat(new BigDecimal(value)
                                        .round(new MathContext(digits - 1))
                                        .toString()))
                                .isNotEqualTo(value);
                    }
                });
    }

    @Test
    void parsesAsTheJdkDoesEvenBesideAHalfwayPoint() {
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            float low = random.nextFloat() * 1000;
            BigDecimal halfway = new BigDecimal(((double) low + Math.nextUp(low)) / 2);
            String text = halfway.round(new MathContext(8 + i % 9)).toPlainString();
            assertThat(parse(text)).isEqualTo(Float.parseFloat(text));
        }
    }

    @Test
    void takesExactlyTheSpellingsOfXmlSchema() {
        Pattern grammar = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
        String alphabet = "00123456789..+-eE,fx";
        Random random = new Random(3);
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(1 + i % 9, 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining());
            Float expected = grammar.matcher(text).matches() ? Float.parseFloat(text) : Float.NaN;
            assertThat((Object) parse(text)).as(text).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", ".", "1..2", "1e", "0x1p3", "1d", "--1", "1_0", "١"})
    void knowsWhatIsNoNumber(String text) {
        assertThat(parse(text)).isNaN();
    }
}
