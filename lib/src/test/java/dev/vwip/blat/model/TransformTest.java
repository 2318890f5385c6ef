package dev.vwip.blat.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class TransformTest {
    private static final float HALF = (float) Math.sqrt(0.5);

    private static Transform split(float... rows) {
        Transform parts = Transform.decompose(Matrices.ofRows(rows));
        assertThat(Matrices.rows(parts.matrix())).containsExactly(rows, within(1e-5f));
        return parts;
    }

    @Test
    void splitsAQuarterTurnAboutZ() {
        Transform parts = split(0, -3, 0, 7, 2, 0, 0, 8, 0, 0, 4, 9);
        assertThat(parts.translation()).containsExactly(7, 8, 9);
        assertThat(parts.rotation()).containsExactly(new float[] {0, 0, HALF, HALF}, within(1e-7f));
        assertThat(parts.scale()).containsExactly(2, 3, 4);
    }

    @Test
    void aMirrorBecomesANegativeXScale() {
        assertThat(split(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0).scale()).containsExactly(-1, 1, 2);
    }

    @Test
    void aFlattenedNodeKeepsItsTurn() {
        assertThat(split(0, -3, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0).rotation())
                .containsExactly(new float[] {0, 0, HALF, HALF}, within(1e-7f));
        assertThat(split(new float[12]).rotation()).containsExactly(0, 0, 0, 1);
    }

    @Test
    void theLargestPartOfARotationIsPositive() {
        assertThat(split(1, 0, 0, 0, 0, -0.28f, 0.96f, 0, 0, -0.96f, -0.28f, 0).rotation())
                .containsExactly(new float[] {0.8f, 0, 0, -0.6f}, within(1e-6f));
    }
}
