package dev.vwip.blat.importer.fbx;

import dev.vwip.blat.importer.assimp.AssimpStructs;
import dev.vwip.blat.importer.source.DepthFirst;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.io.text.Excerpt;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.lwjgl.assimp.AINode;

/**
 * Corrects, or else warns of, each FBX node that its {@code InheritType} places otherwise than BLAT would. In the names
 * of the types, R and S are the parent's rotation and scale, and r and s the node's; BLAT has only RSrs.
 *
 * <p>Swapping S and r matters only if r mixes two axes that S scales differently. A set of such pairs of axes is kept
 * as bits, where bit i stands for the axes i and i + 1.
 */
final class FbxInheritance {
    private static final int SCALED_AFTER_TURNING = 0;
    private static final int PARENT_SCALE_IGNORED = 2;

    private final Iterator<FbxScalings.Scaling> scalings;
    private final FbxMotion motion;
    private final ImportWarnings warnings;

    /**
     * @param factor its own scale if that is even and constant, and otherwise 0
     * @param uneven the pairs that its own scale ever tells apart
     * @param unevenAbove the same for the scale that it takes from above, axis by axis
     */
    private record Parent(String name, float factor, int uneven, int unevenAbove) {}

    /** @param scalings of the models, depth first */
    FbxInheritance(List<FbxScalings.Scaling> scalings, FbxMotion motion, ImportWarnings warnings) {
        this.scalings = scalings.iterator();
        this.motion = motion;
        this.warnings = warnings;
    }

    void mend(AINode root) {
        DepthFirst.walk(
                root,
                AssimpStructs::children,
                new Parent("", 1, 0, 0),
                (node, parent) -> FbxMotion.isModel(node) ? mendModel(node, parent) : parent);
    }

    private Parent mendModel(AINode model, Parent parent) {
        FbxRecords.require(scalings.hasNext(), "a model is not connected to the scene");
        FbxScalings.Scaling own = scalings.next();
        int above = switch (own.inheritType()) {
            case SCALED_AFTER_TURNING -> parent.unevenAbove() | parent.uneven();
            case PARENT_SCALE_IGNORED -> parent.unevenAbove();
            default -> 0;
        };
        List<float[]> scales =
                Stream.concat(Stream.of(own.scale()), motion.scaleKeys(model)).toList();
        int uneven = pairs(pair -> scales.stream().anyMatch(scale -> differ(scale[pair], scale[(pair + 1) % 3])));
        boolean steady = uneven == 0 && scales.stream().noneMatch(scale -> differ(scale[0], own.scale()[0]));
        place(model, own.inheritType() == PARENT_SCALE_IGNORED, parent, above);
        return new Parent(AssimpStructs.text(model.mName()), steady ? own.scale()[0] : 0, uneven, above);
    }

    private void place(AINode model, boolean compensates, Parent parent, int unevenAbove) {
        String start =
                "the node " + Excerpt.quoted(AssimpStructs.text(model.mName())) + " is misplaced: its InheritType, "
                        + (compensates ? "Rrs (segment scale compensation)" : "RrSs") + ", cannot be applied ";
        String name = Excerpt.quoted(parent.name());
        if (compensates && parent.factor() == 0) {
            warnings.note(start + "where the scale of its parent " + name + " is uneven, animated or zero");
        } else if (compensates && differ(parent.factor(), 1) && !motion.shrink(model, parent.factor())) {
            warnings.note(
                    start + "under the scaled " + name + " to a node with a geometric transform or a shared name");
        } else if (unevenAbove != 0 && motion.turns(model).anyMatch(turn -> (mixed(turn) & unevenAbove) != 0)) {
            warnings.note(start + "where it turns under the uneven scale of its parent " + name);
        }
    }

    private static int mixed(Matrix4x3dc turn) {
        return pairs(pair -> leans(turn, pair, (pair + 1) % 3) || leans(turn, (pair + 1) % 3, pair));
    }

    private static boolean leans(Matrix4x3dc turn, int axis, int towards) {
        Vector3d column = turn.getColumn(axis, new Vector3d());
        return Math.abs(column.get(towards)) > FbxMotion.ROUNDING * column.length();
    }

    private static int pairs(IntPredicate chosen) {
        return IntStream.range(0, 3).filter(chosen).map(pair -> 1 << pair).sum();
    }

    private static boolean differ(double a, double b) {
        return Math.abs(a - b) > FbxMotion.ROUNDING * Math.max(Math.abs(a), Math.abs(b));
    }
}
