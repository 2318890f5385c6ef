package dev.vwip.blat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewTest {
    private static final int BACKGROUND = 0x39424e;

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private BufferedImage draw(String xml, double yaw) throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        Samples.read(xml).writePng(png, new View(100, 100, yaw, 0, null, 0), dir, warnings::add);
        return ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
    }

    private static int at(BufferedImage picture, int x, int y) {
        return picture.getRGB(x, y) & 0xffffff;
    }

    private static String textured(String uri) {
        return Samples.TRIANGLE
                .replace("<mesh", "<material name='t' texture='" + uri + "'/><mesh material='t'")
                .replace("<triangles>", "<texcoords>0 0 1 0 0 1</texcoords><triangles>");
    }

    @Test
    void xIsToTheRightAndYIsUp() throws IOException {
        BufferedImage front = draw(Samples.TRIANGLE, 0);
        assertThat(List.of(at(front, 10, 20), at(front, 80, 90))).doesNotContain(BACKGROUND);
        assertThat(at(front, 80, 20)).isEqualTo(BACKGROUND);
        assertThat(at(draw(Samples.TRIANGLE, 180), 10, 20)).isEqualTo(BACKGROUND);
    }

    @Test
    void theNearerTriangleHidesTheOther() throws IOException {
        String near =
                "<material name='red' colour='1 0 0 1'/><mesh name='near' material='red' vertices='3' triangles='1'><positions>0 0 1 1 0 1 0 1 1</positions><triangles>0 1 2</triangles></mesh>";
        String xml = Samples.TRIANGLE.replace("<mesh", near + "<mesh");
        assertThat(at(draw(xml, 0), 40, 80) & 0xffff).isZero();
        assertThat(at(draw(xml, 180), 60, 80) & 0xffff).isNotZero();
    }

    @Test
    void refusesAPileOfTrianglesBeforeDrawingIt() {
        String pile = Samples.TRIANGLE
                .replace("triangles=\"1\"", "triangles=\"50000\"")
                .replace("0 1 2", "0 1 2 ".repeat(50_000));
        assertThatThrownBy(() -> draw(pile, 0)).hasMessageContaining("overlap past the limit");
    }

    @Test
    void aTextureStartsAtItsBottomLeft() throws IOException {
        BufferedImage texture = new BufferedImage(1, 2, BufferedImage.TYPE_INT_RGB);
        texture.setRGB(0, 0, 0xff0000);
        texture.setRGB(0, 1, 0x0000ff);
        ImageIO.write(texture, "png", dir.resolve("two rows.png").toFile());
        BufferedImage picture = draw(textured("./two%20rows.png"), 0);
        assertThat(at(picture, 10, 20)).isGreaterThan(0x800000).matches(rgb -> (rgb & 0xffff) == 0);
        assertThat(at(picture, 10, 90)).isBetween(0x80, 0xff);
        assertThat(warnings).isEmpty();
    }

    @Test
    void texturesComeOnlyFromBelowTheDirectory() throws IOException {
        Path outside = dir.resolve("outside.png");
        ImageIO.write(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB), "png", outside.toFile());
        dir = Files.createDirectory(dir.resolve("model"));
        for (String uri : List.of(
                "../outside.png",
                "%2e%2e/outside.png",
                outside.toString(),
                outside.toUri().toString(),
                "data:image/png;base64,iVBORw0K")) {
            assertThat(at(draw(textured(uri), 0), 10, 90)).isGreaterThan(0x800000);
        }
        assertThat(warnings).hasSize(5).allMatch(warning -> warning.contains("is left out"));
    }
}
