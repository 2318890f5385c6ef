package dev.vwip.table.compiler;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.LUSHR;

import dev.vwip.table.compiler.Instructions.Chunk;
import dev.vwip.table.compiler.Instructions.Lane;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.Block;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.Layout;
import org.objectweb.asm.ClassWriter;

/** Generates {@link Codec#read}. */
final class ReadGenerator {
    private static final int STATE = 4;
    private static final int LENGTH = 5;
    /** In bits while in the head, and in bytes after it. */
    private static final int POSITION = 6;

    private static final int CHUNK = 7;

    private final Instructions code;

    ReadGenerator(ClassWriter type) {
        code = new Instructions(
                type.visitMethod(ACC_PUBLIC, "read", "([J[Z[BLdev/vwip/table/payload/FieldValues;I)Z", null, null));
    }

    int method(Layout layout) {
        code.push(0).local(ISTORE, POSITION);
        if (layout.hasOwnerOnly) {
            // A redacted payload is left to the interpreter.
            take(1).op(L2I, ICONST_1, IAND).jump(IFGT, code.failure);
        }
        for (int index = layout.root.fields().length; index < layout.fields.length; index++) {
            setPresent(index, ICONST_0);
        }
        block(layout.root);
        code.local(ALOAD, Instructions.HEAP)
                .local(ILOAD, POSITION)
                .call(Instructions.CODEC, "afterHead", "([BI)I")
                .local(ISTORE, POSITION);
        code.forEachVariable(layout, this::variable);
        code.local(ILOAD, POSITION)
                .local(ILOAD, LENGTH)
                .jump(IF_ICMPNE, code.failure)
                .push(1);
        return code.finish(0);
    }

    private void setPresent(int index, int constant) {
        code.local(ALOAD, Instructions.PRESENT).push(index).op(constant, BASTORE);
    }

    private void block(Block block) {
        for (FieldLayout field : block.fields()) {
            setPresent(field.index, ICONST_1);
        }
        for (Chunk chunk : Instructions.chunks(block)) {
            take(chunk.width()).local(LSTORE, CHUNK);
            chunk.lanes().forEach(this::lane);
        }
        for (Block.Branch branch : block.branches()) {
            take(branch.width()).op(L2I).push((1 << branch.width()) - 1).op(IAND);
            code.forEachArm(branch, this::block);
        }
    }

    /** Pushes the next bits, with perhaps more above them. */
    private Instructions take(int width) {
        code.local(ALOAD, Instructions.HEAP).local(ILOAD, POSITION);
        return code.call("dev/vwip/table/payload/BitReader", width > BitReader.WINDOW ? "word" : "window", "([BI)J")
                .add(POSITION, width);
    }

    private void lane(Lane lane) {
        if (lane.limit() != lane.mask()) {
            extract(lane).pushLong(lane.limit()).op(LCMP).jump(IFGT, code.failure);
        }
        code.local(ALOAD, Instructions.SLOTS).push(lane.slot());
        extract(lane).op(LASTORE);
    }

    private Instructions extract(Lane lane) {
        return code.local(LLOAD, CHUNK)
                .push(lane.offset())
                .op(LUSHR)
                .pushLong(lane.mask())
                .op(LAND);
    }

    private void variable(FieldLayout field) {
        code.local(ALOAD, Instructions.HEAP)
                .local(ILOAD, POSITION)
                .local(ILOAD, LENGTH)
                .local(ALOAD, Instructions.SLOTS)
                .push(field.slot);
        code.call(Instructions.CODEC, "locate", "([BII[JI)I")
                .op(DUP)
                .local(ISTORE, POSITION)
                .jump(IFLT, code.failure);
        code.local(ALOAD, Instructions.HEAP).slot(field.slot);
        if (field.property().maxLength() == 0 && (field.kind == Kind.TEXT || field.kind == Kind.URI)) {
            code.call(Instructions.CODEC, field.kind == Kind.TEXT ? "checkText" : "checkUri", "([BJ)V");
        } else {
            code.local(ALOAD, STATE)
                    .push(field.index)
                    .call(Instructions.CODEC, "check", "([BJLdev/vwip/table/payload/FieldValues;I)V");
        }
    }
}
