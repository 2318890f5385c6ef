package dev.vwip.io.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrintableTest {
    @Test
    void escapesWhatSteersATerminal() {
        assertThat(Printable.escape("Björn\033[2J\n" + (char) 0x202e)).isEqualTo("Björn\\u001b[2J\\n\\u202e");
    }
}
