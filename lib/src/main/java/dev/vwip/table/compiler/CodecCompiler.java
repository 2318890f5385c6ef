package dev.vwip.table.compiler;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.vwip.table.payload.Codec;
import dev.vwip.table.payload.Layout;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Generates a layout's {@link Codec}. Only offsets, widths and limits go into the code, never text from a table, and
 * the class is hidden, so that it is unloaded with its table.
 */
public final class CodecCompiler {
    /** HotSpot never compiles a longer method, and {@link Interpreter} is then faster. */
    private static final int MAX_METHOD_BYTES = 8000;
    /** With more, the code is too long in any case. */
    private static final int MAX_SLOTS = 200;

    private CodecCompiler() {}

    /** Returns null for a layout that is too large to gain. */
    public static @Nullable Codec specialise(Layout layout) {
        if (layout.slots > MAX_SLOTS) {
            return null;
        }
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        type.visit(V17, ACC_FINAL, Instructions.CODEC + "$Generated", null, Instructions.CODEC, null);
        constructor(type.visitMethod(0, "<init>", "()V", null, null));
        int longest = Math.max(new ReadGenerator(type).method(layout), new WriteGenerator(type).method(layout));
        return longest < MAX_METHOD_BYTES ? define(type.toByteArray()) : null;
    }

    private static void constructor(MethodVisitor code) {
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, Instructions.CODEC, "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private static Codec define(byte[] bytes) {
        try {
            Class<?> type =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return type.asSubclass(Codec.class).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
