package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.FieldLayout.Kind;
import java.util.Collections;
import java.util.Set;

/** Turns the values of one version into those of another, or into what all but their owner may see. */
public final class Projection {
    private static final Set<Kind> NUMBERS = Set.of(Kind.INTEGER, Kind.FLOAT32, Kind.FLOAT64, Kind.RANGE);
    private static final Set<Kind> TEXT_OR_BYTES = Set.of(Kind.TEXT, Kind.BYTES);

    private Projection() {}

    /** The payload for a reader, with properties matched by nid. */
    public static byte[] project(Layout reader, FieldValues sent) {
        FieldValues values = new FieldValues(reader);
        values.redacted = sent.redacted && reader.hasOwnerOnly;
        for (FieldLayout theirs : sent.layout.fields) {
            FieldLayout ours =
                    sent.has(theirs) ? reader.byNid.get(theirs.property().nid()) : null;
            if (ours != null && !values.withholds(ours)) {
                requireSameMeaning(ours.property(), theirs.property());
                try {
                    values.put(ours, convert(ours, theirs, sent.get(theirs)));
                } catch (Inconvertible e) {
                    throw otherType(ours.property(), theirs.property());
                } catch (BadInputException e) {
                    throw ours.blame(e);
                }
            }
        }
        return values.toBytes();
    }

    /** The payload with no owner-only property, at any depth. */
    public static byte[] redact(FieldValues values) {
        values.redacted = values.layout.hasOwnerOnly;
        for (FieldLayout field : values.layout.fields) {
            values.present[field.index] &= !field.ownerOnly;
            if (values.has(field) && field.type.innermost() instanceof Type.Struct) {
                values.put(field, redact(field, values.get(field)));
            }
        }
        return values.toBytes();
    }

    private static byte[] redact(FieldLayout field, byte[] value) {
        return field.kind == Kind.STRUCT
                ? redact(new FieldValues(field.struct()).read(value))
                : Containers.convert(field, value, field, element -> redact(field.element(), element));
    }

    /** No value of the one type has a counterpart in the other. */
    private static final class Inconvertible extends RuntimeException {}

    private static void requireSameMeaning(Property ours, Property theirs) {
        if (!ours.href().equals(theirs.href())) {
            throw otherType(ours, theirs);
        }
        if (!ours.semantic().equals(theirs.semantic())) {
            throw new BadInputException(
                    ours + " means '" + ours.semantic() + "', but was sent as '" + theirs.semantic() + "'");
        }
    }

    private static BadInputException otherType(Property ours, Property theirs) {
        return new BadInputException(ours + " is " + ours.fullType() + ", but was sent as " + theirs.fullType());
    }

    private static byte[] convert(FieldLayout ours, FieldLayout theirs, byte[] value) {
        if (ours.isFixed() && theirs.isFixed()) {
            return ours.value(codes(ours, theirs, theirs.codes(value)));
        } else if (ours.hasParts() && ours.kind == theirs.kind) {
            return ours.kind == Kind.STRUCT
                    ? project(ours.struct(), new FieldValues(theirs.struct()).read(value))
                    : Containers.convert(
                            theirs, value, ours, element -> convert(ours.element(), theirs.element(), element));
        } else if (ours.type.equals(theirs.type)
                || (TEXT_OR_BYTES.contains(ours.kind) && TEXT_OR_BYTES.contains(theirs.kind))) {
            ValueChecker.checkPlain(ours, value, 0, value.length);
            return value;
        }
        throw new Inconvertible();
    }

    private static long[] codes(FieldLayout ours, FieldLayout theirs, long[] codes) {
        if (ours.type instanceof Type.Enumeration enumeration && theirs.kind == Kind.ENUM) {
            return new long[] {word(enumeration, theirs.words().get((int) codes[0]))};
        } else if (ours.type.equals(theirs.type)) {
            return codes;
        } else if (ours.kind == Kind.INTEGER && theirs.kind == Kind.INTEGER) {
            return new long[] {ScalarCodes.integerCode(ours, ScalarCodes.wholeNumber(theirs, codes[0]))};
        } else if (ours.type instanceof Type.Quat && theirs.type instanceof Type.Quat) {
            float[] rotation = new float[4];
            VectorCodes.unpack(theirs, codes, 0, rotation);
            VectorCodes.pack(ours, rotation, codes, 0);
            return codes;
        }
        boolean vectors =
                ours.type instanceof Type.Vector && theirs.type instanceof Type.Vector && ours.lanes == theirs.lanes;
        if (!vectors && !(NUMBERS.contains(theirs.kind) && NUMBERS.contains(ours.kind) && ours.kind != Kind.INTEGER)) {
            throw new Inconvertible();
        }
        for (int i = 0; i < codes.length; i++) {
            double number = number(theirs, codes[i]);
            codes[i] = ours.isRange() ? ours.quantiser().strictCode(number) : ScalarCodes.numberCode(ours, number);
        }
        return codes;
    }

    private static double number(FieldLayout field, long code) {
        if (field.kind == Kind.INTEGER) {
            return ScalarCodes.wholeNumber(field, code).doubleValue();
        }
        return field.isRange() ? field.quantiser().boundedValue(code) : ScalarCodes.number(field, code);
    }

    private static int word(Type.Enumeration ours, String word) {
        int code = Collections.binarySearch(ours.values(), word);
        if (code < 0 && ours.fallback().isEmpty()) {
            throw new BadInputException("the enum has no value '" + word + "', and no fallback");
        }
        return code >= 0 ? code : Collections.binarySearch(ours.values(), ours.fallback());
    }
}
