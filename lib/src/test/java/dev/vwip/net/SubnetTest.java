package dev.vwip.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubnetTest {
    @ParameterizedTest
    @CsvSource({
        "192.0.2.7, 192.0.2.7, true",
        "192.0.2.7, 192.0.2.6, false",
        "192.0.2.130/25, 192.0.2.255, true",
        "192.0.2.130/25, 192.0.2.127, false",
        "0.0.0.0/0, 203.0.113.9, true",
        "0.0.0.0/0, 2001:db8::1, false",
        "2001:db8::/48, 2001:db8:0:ffff::1, true",
        "2001:db8::/48, 2001:db8:1::1, false",
        "fd00::/8, fd12::1, true",
        "fd00::/8, fe80::1, false",
        "fd00::1, fd00::1, true",
        "fd00::1, fd00::2, false",
        "2001:db8::/48, ::, false",
        "2001:db8::/48, 2001:db8::, true",
        "::/0, fd12::1, true",
        "::/0, 192.0.2.1, false",
        "::/8, 2001:db8::1, false"
    })
    void holdsTheAddressesThatShareItsPrefix(String subnet, String address, boolean held) throws UnknownHostException {
        assertThat(Subnet.parse(subnet).test(InetAddress.getByName(address))).isEqualTo(held);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "localhost", "192.0.2", "192.0.2.0/", "192.0.2.0/33", "192.0.2.0/-1", "::1/129", "::1/8/8"})
    void anythingElseIsRefusedByName(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Subnet.parse(text))
                .withMessageStartingWith("'" + text + "' is not an IP address");
    }
}
