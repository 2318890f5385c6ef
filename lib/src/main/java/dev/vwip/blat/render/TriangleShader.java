package dev.vwip.blat.render;

import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph.Mesh;
import java.awt.image.BufferedImage;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A mesh as the camera sees it, one triangle at a time. Both sides are lit, and nothing is transparent. */
final class TriangleShader {
    private static final Vector3dc KEY_LIGHT = new Vector3d(-0.45, 0.65, 0.6).normalize();

    private final Mesh mesh;
    private final float[] colour;
    private final @Nullable BufferedImage texture;
    private final float[] pixels;
    private final float[] normals;
    private final int[] corners = new int[3];

    /**
     * @param pixels x to the right, y down and z towards the camera
     * @param normals with y up; empty for flat shading
     */
    TriangleShader(Mesh mesh, float[] colour, @Nullable BufferedImage texture, float[] pixels, float[] normals) {
        this.mesh = mesh;
        this.colour = colour;
        this.texture = texture;
        this.pixels = pixels;
        this.normals = normals;
    }

    void select(int triangle) {
        System.arraycopy(mesh.triangles(), 3 * triangle, corners, 0, 3);
    }

    int triangleCount() {
        return mesh.triangleCount();
    }

    double[] corners(int axis) {
        return new double[] {corner(0, axis), corner(1, axis), corner(2, axis)};
    }

    double corner(int corner, int axis) {
        return pixels[3 * corners[corner] + axis];
    }

    /** The sRGB colour at a point of the triangle, given by the share of each corner. */
    int shade(double[] shares) {
        double light = light(shares);
        int texel = texel(shares);
        int rgb = 0;
        for (int part = 0; part < 3; part++) {
            double linear =
                    light * colour[part] * (mesh.colours().length == 0 ? 1 : blend(mesh.colours(), 4, part, shares));
            rgb = (rgb << 8)
                    | (int) (Math.pow(Math.max(0, Math.min(1, linear)), 1 / 2.2) * ((texel >> (16 - 8 * part)) & 0xff));
        }
        return rgb;
    }

    private double light(double[] shares) {
        Vector3d normal = normal(shares);
        double length = normal.length() * (normal.z < -0.2 * Math.hypot(normal.x, normal.y) ? -1 : 1);
        if (!(Math.abs(length) > 0)) {
            return 0.5;
        }
        return 0.08 + 0.72 * Math.max(0, normal.dot(KEY_LIGHT) / length) + 0.2 * Math.abs(normal.z / length);
    }

    private Vector3d normal(double[] shares) {
        if (normals.length > 0) {
            return new Vector3d(
                    blend(normals, 3, 0, shares), blend(normals, 3, 1, shares), blend(normals, 3, 2, shares));
        }
        Vector3d face = PackedVectors.faceNormal(pixels, corners[0], corners[1], corners[2]);
        return face.mul(Math.signum(face.z)).mul(1, -1, 1);
    }

    private int texel(double[] shares) {
        if (texture == null) {
            return 0xffffff;
        }
        boolean mapped = mesh.texcoords().length > 0;
        double u = mapped ? blend(mesh.texcoords(), 2, 0, shares) : 0;
        double v = mapped ? blend(mesh.texcoords(), 2, 1, shares) : 0;
        return texture.getRGB(wrap(u, texture.getWidth()), texture.getHeight() - 1 - wrap(v, texture.getHeight()));
    }

    private static int wrap(double coordinate, int size) {
        return Math.floorMod((long) Math.floor(coordinate * size), size);
    }

    private double blend(float[] values, int width, int part, double[] shares) {
        return shares[0] * values[width * corners[0] + part]
                + shares[1] * values[width * corners[1] + part]
                + shares[2] * values[width * corners[2] + part];
    }
}
