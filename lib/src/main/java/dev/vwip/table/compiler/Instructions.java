package dev.vwip.table.compiler;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.Block;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** The instructions of one generated method. Both methods of {@link Codec} start with the same three parameters. */
final class Instructions {
    static final String CODEC = "dev/vwip/table/compiler/CompiledCodec";
    static final int SLOTS = 1;
    static final int PRESENT = 2;
    static final int HEAP = 3;

    /** One code of a fixed value, at an offset in its chunk. */
    record Lane(int slot, int offset, int width, long limit) {
        long mask() {
            return -1L >>> -width;
        }
    }

    /** Neighbouring lanes that one load holds, or one wider lane. */
    record Chunk(List<Lane> lanes) {
        int width() {
            Lane last = lanes.get(lanes.size() - 1);
            return last.offset() + last.width();
        }
    }

    /** Where the code goes on bad data. */
    final Label failure = new Label();

    private final MethodVisitor method;

    Instructions(MethodVisitor method) {
        this.method = method;
    }

    static List<Chunk> chunks(Block block) {
        List<Chunk> chunks = new ArrayList<>();
        int offset = Long.SIZE;
        for (FieldLayout field : block.fields()) {
            for (int i = 0; i < field.lanes; i++) {
                if (offset + field.widths[i] > BitReader.WINDOW) {
                    chunks.add(new Chunk(new ArrayList<>()));
                    offset = 0;
                }
                chunks.get(chunks.size() - 1)
                        .lanes()
                        .add(new Lane(field.slot + i, offset, field.widths[i], field.limits[i]));
                offset += field.widths[i];
            }
        }
        return chunks;
    }

    Instructions op(int... opcodes) {
        for (int opcode : opcodes) {
            method.visitInsn(opcode);
        }
        return this;
    }

    Instructions local(int opcode, int index) {
        method.visitVarInsn(opcode, index);
        return this;
    }

    Instructions push(int value) {
        method.visitIntInsn(SIPUSH, value);
        return this;
    }

    Instructions pushLong(long value) {
        method.visitLdcInsn(value);
        return this;
    }

    Instructions add(int local, int amount) {
        method.visitIincInsn(local, amount);
        return this;
    }

    Instructions jump(int opcode, Label target) {
        method.visitJumpInsn(opcode, target);
        return this;
    }

    Instructions mark(Label label) {
        method.visitLabel(label);
        return this;
    }

    Instructions call(String owner, String name, String descriptor) {
        method.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
        return this;
    }

    Instructions slot(int slot) {
        return local(ALOAD, SLOTS).push(slot).op(LALOAD);
    }

    Instructions present(int index) {
        return local(ALOAD, PRESENT).push(index).op(BALOAD);
    }

    /** Emits some code for each variable value, to run where that value is present. */
    void forEachVariable(Layout layout, Consumer<FieldLayout> body) {
        for (FieldLayout field : layout.fields) {
            if (!field.isFixed()) {
                Label absent = new Label();
                present(field.index).jump(IFEQ, absent);
                body.accept(field);
                mark(absent);
            }
        }
    }

    /** Goes to the arm that the selector on the stack names, and emits each arm's code. */
    void forEachArm(Block.Branch branch, Consumer<Block> body) {
        Label end = new Label();
        Label[] targets = new Label[branch.lastCode() + 1];
        Arrays.setAll(targets, code -> code < branch.firstCode() ? end : new Label());
        method.visitTableSwitchInsn(0, branch.lastCode(), failure, targets);
        for (int arm = 0; arm < branch.arms().length; arm++) {
            mark(targets[branch.firstCode() + arm]);
            body.accept(branch.arms()[arm]);
            jump(GOTO, end);
        }
        mark(end);
    }

    /** Returns the value on the stack or, on failure, the one given. The result is the method's length in bytes. */
    int finish(int onFailure) {
        op(IRETURN).mark(failure).push(onFailure).op(IRETURN);
        method.visitMaxs(0, 0);
        return failure.getOffset() + 4;
    }
}
