package dev.vwip.io.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExcerptTest {
    private static final String FACE = Character.toString(0x1f600);

    @Test
    void cutsBetweenCharacters() {
        assertThat(Excerpt.of("a" + FACE, 2)).isEqualTo("a" + FACE);
        assertThat(Excerpt.of("a" + FACE + "b", 2)).isEqualTo("a" + FACE + "...");
        assertThat(Excerpt.ifLongerThan(4, "abcd")).isEqualTo("abcd");
        assertThat(Excerpt.ifLongerThan(4, FACE + FACE + "a")).isEqualTo(FACE + FACE + "...");
    }

    @Test
    void keepsTheSuffixWithinTheBytes() {
        assertThat(Excerpt.fitted("a" + FACE, "-1", 7)).isEqualTo("a" + FACE + "-1");
        assertThat(Excerpt.fitted("a" + FACE, "-1", 6)).isEqualTo("a-1");
    }
}
