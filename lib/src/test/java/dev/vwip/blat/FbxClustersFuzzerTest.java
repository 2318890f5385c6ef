package dev.vwip.blat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FbxClustersFuzzerTest {
    @ParameterizedTest
    @EnumSource
    void survivesSeededDamage(FbxSample.Form form) throws IOException {
        byte[] sound = new FbxSample()
                .joint(FbxSample.JOINT_AS_BOUND)
                .mesh(10, 0, "Lcl Translation=5,0,0", FbxSample.BIND)
                .bytes(form);
        Random random = new Random(1);
        int found = 0;
        for (int i = 0; i < 200; i++) {
            byte[] damaged = Arrays.copyOf(sound, i % 10 == 0 ? 1 + random.nextInt(sound.length) : sound.length);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
            found += FbxClustersFuzzer.findsTheJoint(damaged) ? 1 : 0;
        }
        assertThat(found).isBetween(50, 180);
    }
}
