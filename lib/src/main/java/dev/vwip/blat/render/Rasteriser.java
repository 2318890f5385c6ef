package dev.vwip.blat.render;

import dev.vwip.io.BadInputException;
import java.awt.image.BufferedImage;
import java.util.Arrays;

/** A depth-buffered raster. Small pictures are drawn at twice their size and averaged, to smooth their edges. */
final class Rasteriser {
    private static final int BACKGROUND = 0x39424e;
    /** Samples visited and shaded, so that a pile of screen-filling triangles cannot take hours. */
    private static final long MAX_WORK = 1_000_000_000L;

    private static final int SHADING_WORK = 16;
    private static final int LONGEST_SMOOTHED_SIDE = 1024;

    final int width;
    final int height;
    private final int samples;
    private final int[] colours;
    private final float[] depths;
    private final double[] shares = new double[3];
    private long work;

    Rasteriser(int pictureWidth, int pictureHeight) {
        samples = Math.max(pictureWidth, pictureHeight) <= LONGEST_SMOOTHED_SIDE ? 2 : 1;
        width = samples * pictureWidth;
        height = samples * pictureHeight;
        colours = new int[width * height];
        depths = new float[width * height];
        Arrays.fill(colours, BACKGROUND);
        Arrays.fill(depths, Float.NEGATIVE_INFINITY);
    }

    /** Draws every triangle of a mesh, once it is known that they fit the limit on work. */
    void draw(TriangleShader shader) {
        for (int triangle = 0; triangle < shader.triangleCount(); triangle++) {
            shader.select(triangle);
            spend(span(shader.corners(0), width) * span(shader.corners(1), height));
        }
        for (int triangle = 0; triangle < shader.triangleCount(); triangle++) {
            shader.select(triangle);
            fill(shader);
        }
    }

    private static long span(double[] corners, int size) {
        return Math.max(1, (long) last(corners, size) - first(corners) + 1);
    }

    private void fill(TriangleShader shader) {
        double[] x = shader.corners(0);
        double[] y = shader.corners(1);
        double area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
        int left = first(x);
        int right = last(x, width);
        for (int row = first(y), bottom = last(y, height); row <= bottom && area != 0; row++) {

            for (int column = left; column <= right; column++) {
                double dx = column + 0.5 - x[0];
                double dy = row + 0.5 - y[0];
                shares[1] = (dx * (y[2] - y[0]) - dy * (x[2] - x[0])) / area;
                shares[2] = (dy * (x[1] - x[0]) - dx * (y[1] - y[0])) / area;
                shares[0] = 1 - shares[1] - shares[2];
                if (shares[0] >= -1e-9 && shares[1] >= -1e-9 && shares[2] >= -1e-9) {
                    plot(row * width + column, shader);
                }
            }
        }
    }

    private void plot(int at, TriangleShader shader) {
        float depth = (float)
                (shares[0] * shader.corner(0, 2) + shares[1] * shader.corner(1, 2) + shares[2] * shader.corner(2, 2));
        if (depth > depths[at]) {
            spend(SHADING_WORK);
            depths[at] = depth;
            colours[at] = shader.shade(shares);
        }
    }

    private void spend(long units) {
        work += units;
        if (work > MAX_WORK) {
            throw new BadInputException(
                    "the triangles overlap past the limit for this size: ask for a smaller picture");
        }
    }

    private static int first(double[] corners) {
        return (int) Math.max(0, Math.ceil(Math.min(corners[0], Math.min(corners[1], corners[2])) - 0.5));
    }

    private static int last(double[] corners, int size) {
        return (int) Math.min(size - 1, Math.floor(Math.max(corners[0], Math.max(corners[1], corners[2])) - 0.5));
    }

    BufferedImage picture() {
        BufferedImage picture = new BufferedImage(width / samples, height / samples, BufferedImage.TYPE_INT_RGB);
        for (int row = 0; row < picture.getHeight(); row++) {
            for (int column = 0; column < picture.getWidth(); column++) {
                picture.setRGB(column, row, average(samples * (row * width + column)));
            }
        }
        return picture;
    }

    private int average(int corner) {
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int sum = 0;
            for (int i = 0; i < samples * samples; i++) {
                sum += (colours[corner + i / samples * width + i % samples] >> shift) & 0xff;
            }
            rgb |= (sum / (samples * samples)) << shift;
        }
        return rgb;
    }
}
