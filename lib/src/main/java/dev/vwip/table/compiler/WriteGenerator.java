package dev.vwip.table.compiler;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.LUSHR;

import dev.vwip.table.compiler.Instructions.Chunk;
import dev.vwip.table.compiler.Instructions.Lane;
import dev.vwip.table.payload.Block;
import dev.vwip.table.payload.Block.Branch;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.Layout;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;

/** Generates {@link Codec#write}. Bits gather in a word, which is stored when it is full. */
final class WriteGenerator {
    private static final int OWN = 4;
    private static final int OUT = 5;
    private static final int POSITION = 6;
    private static final int FILLED = 7;
    private static final int ARM = 8;
    private static final int WORD = 9;
    private static final int CHUNK = 11;

    private final Instructions code;

    WriteGenerator(ClassWriter type) {
        code = new Instructions(type.visitMethod(ACC_PUBLIC, "write", "([J[Z[B[[B[BI)I", null, null));
    }

    int method(Layout layout) {
        code.push(layout.hasOwnerOnly ? 1 : 0)
                .local(ISTORE, FILLED)
                .op(LCONST_0)
                .local(LSTORE, WORD);
        block(layout.root);
        place().local(LLOAD, WORD)
                .local(ILOAD, FILLED)
                .call(Instructions.CODEC, "putRest", "([BIJI)I")
                .local(ISTORE, POSITION);
        code.forEachVariable(layout, this::variable);
        return code.local(ILOAD, POSITION).finish(-1);
    }

    private Instructions place() {
        return code.local(ALOAD, OUT).local(ILOAD, POSITION);
    }

    private void variable(FieldLayout field) {
        place().local(ALOAD, Instructions.HEAP)
                .local(ALOAD, OWN)
                .push(field.index)
                .slot(field.slot)
                .call(Instructions.CODEC, "putBlob", "([BI[B[[BIJ)I")
                .local(ISTORE, POSITION);
    }

    private void block(Block block) {
        code.push(1);
        for (FieldLayout field : block.fields()) {
            code.present(field.index).op(IAND);
        }
        code.jump(IFEQ, code.failure);
        for (Chunk chunk : Instructions.chunks(block)) {
            code.op(LCONST_0);
            for (Lane lane : chunk.lanes()) {
                code.slot(lane.slot()).push(lane.offset()).op(LSHL, LOR);
            }
            put(chunk.width());
        }
        for (Branch branch : block.branches()) {
            branch(branch);
        }
    }

    private void branch(Branch branch) {
        code.push(-1).local(ISTORE, ARM);
        for (int arm = 0; arm < branch.arms().length; arm++) {
            chooseIfPresent(branch.arms()[arm], arm);
        }
        code.add(ARM, branch.firstCode()).local(ILOAD, ARM).op(I2L);
        put(branch.width());
        code.local(ILOAD, ARM).forEachArm(branch, this::block);
    }

    private void chooseIfPresent(Block block, int arm) {
        Label absent = new Label();
        code.push(0);
        for (int index = block.first(); index < block.end(); index++) {
            code.present(index).op(IOR);
        }
        code.jump(IFEQ, absent).local(ILOAD, ARM).jump(IFGE, code.failure);
        code.push(arm).local(ISTORE, ARM).mark(absent);
    }

    /** Adds the bits on the stack to the word. What does not fit starts the next word. */
    private void put(int width) {
        Label room = new Label();
        code.op(DUP2)
                .local(LSTORE, CHUNK)
                .local(ILOAD, FILLED)
                .op(LSHL)
                .local(LLOAD, WORD)
                .op(LOR)
                .local(LSTORE, WORD);
        code.add(FILLED, width).local(ILOAD, FILLED).push(Long.SIZE).jump(IF_ICMPLT, room);
        place().local(LLOAD, WORD)
                .call(Instructions.CODEC, "putWord", "([BIJ)V")
                .add(POSITION, 8)
                .add(FILLED, -Long.SIZE);
        // Two shifts, since one shift by 64 would be a shift by nothing.
        code.local(LLOAD, CHUNK)
                .op(ICONST_1, LUSHR)
                .push(width - 1)
                .local(ILOAD, FILLED)
                .op(ISUB, LUSHR);
        code.local(LSTORE, WORD).mark(room);
    }
}
