package dev.vwip.schema.compat;

import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.schema.Type.Plain;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a change of one property's type does. A side breaks where some value of the other cannot be converted, by the
 * rules in docs/reference/table-format.md. What is inside a struct is left to {@link GroupComparison}.
 */
record TypeChange(Breaks breaks, String message) {
    private static final List<Plain> SIGNED = List.of(Plain.INT8, Plain.INT16, Plain.INT32, Plain.INT64);
    private static final List<Plain> UNSIGNED = List.of(Plain.UINT8, Plain.UINT16, Plain.UINT32, Plain.UINT64);
    private static final int MAX_BYTES_OF_A_CHARACTER = 4;

    /** Nothing where every value arrives as it was sent, or as a fallback. */
    static Optional<TypeChange> of(Property was, Property now) {
        Breaks breaks = breaks(!reads(was, now), !reads(now, was));
        String change = " was " + was.fullType() + " and is now " + now.fullType();
        if (breaks != Breaks.NOBODY) {
            return Optional.of(new TypeChange(breaks, onlyWordsDiffer(was, now) ? words(was, now) : change));
        }
        Type type = now.type().innermost();
        boolean rounds = !(type instanceof Type.Enumeration || type instanceof Type.Struct) && !was.sameType(now);
        return rounds ? Optional.of(new TypeChange(breaks, change + "; values are rounded anew")) : Optional.empty();
    }

    private static Breaks breaks(boolean oldReaders, boolean newReaders) {
        if (oldReaders) {
            return newReaders ? Breaks.BOTH : Breaks.OLD_READERS;
        }
        return newReaders ? Breaks.NEW_READERS : Breaks.NOBODY;
    }

    /** Whether both are lists, both are maps, or both are neither. */
    static boolean sameContainer(Type one, Type other) {
        return (one instanceof Type.ListOf) == (other instanceof Type.ListOf)
                && (one instanceof Type.MapOf) == (other instanceof Type.MapOf);
    }

    private static boolean onlyWordsDiffer(Property was, Property now) {
        return was.type().innermost() instanceof Type.Enumeration
                && now.type().innermost() instanceof Type.Enumeration
                && sameContainer(was.type(), now.type())
                && was.href().equals(now.href())
                && was.maxLength() == now.maxLength();
    }

    private static String words(Property was, Property now) {
        String gained = unreadable(was, now, " has gained %s, and the old enum has no fallback");
        String lost = unreadable(now, was, " has lost %s, and the new enum has no fallback");
        return gained + (gained.isEmpty() || lost.isEmpty() ? "" : "; it") + lost;
    }

    private static String unreadable(Property reader, Property sender, String format) {
        List<String> unknown = unknownWords((Type.Enumeration) reader.type().innermost(), (Type.Enumeration)
                sender.type().innermost());
        return unknown.isEmpty() ? "" : format.formatted("'" + String.join("', '", unknown) + "'");
    }

    private static List<String> unknownWords(Type.Enumeration reader, Type.Enumeration sender) {
        Set<String> known = Set.copyOf(reader.values());
        return sender.values().stream()
                .filter(word -> reader.fallback().isEmpty() && !known.contains(word))
                .toList();
    }

    private static boolean reads(Property reader, Property sender) {
        boolean toBytes = sender.type() == Plain.STRING && reader.type() == Plain.BYTES;
        int longest = sender.maxLength() * (toBytes ? MAX_BYTES_OF_A_CHARACTER : 1);
        return reader.href().equals(sender.href())
                && (reader.maxLength() == 0 || (longest > 0 && longest <= reader.maxLength()))
                && sameContainer(reader.type(), sender.type())
                && reads(reader.type().innermost(), sender.type().innermost());
    }

    private static boolean reads(Type reader, Type sender) {
        if (reader instanceof Type.Vector ours && sender instanceof Type.Vector theirs) {
            return ours.size() == theirs.size() && reads(ours.component(), theirs.component());
        } else if (reader instanceof Type.Quat ours && sender instanceof Type.Quat theirs) {
            return ours.bits() == Float.SIZE || theirs.bits() != Float.SIZE;
        } else if (reader instanceof Type.Enumeration ours && sender instanceof Type.Enumeration theirs) {
            return unknownWords(ours, theirs).isEmpty();
        } else if (reader instanceof Type.Struct) {
            return sender instanceof Type.Struct;
        }
        return reader.equals(sender)
                || (reader == Plain.BYTES && sender == Plain.STRING)
                || readsNumber(reader, sender);
    }

    private static boolean readsNumber(Type reader, Type sender) {
        if (!isInteger(sender) && !(sender instanceof Type.Range)) {
            return reader == Plain.FLOAT64 && sender == Plain.FLOAT32;
        }
        boolean bounded = reader instanceof Type.Range || (isInteger(reader) && isInteger(sender));
        return bounded
                ? least(reader) <= least(sender) && greatest(sender) <= greatest(reader)
                : reader == Plain.FLOAT32 || reader == Plain.FLOAT64;
    }

    private static boolean isInteger(Type type) {
        return type instanceof Plain plain && (SIGNED.contains(plain) || UNSIGNED.contains(plain));
    }

    private static double least(Type number) {
        if (number instanceof Type.Range range) {
            return range.min();
        }
        return SIGNED.contains((Plain) number) ? -greatest(number) - 1 : 0;
    }

    /** For 64 bits it is rounded, which changes no comparison. */
    private static double greatest(Type number) {
        if (number instanceof Type.Range range) {
            return range.max();
        }
        int signed = SIGNED.indexOf((Plain) number);
        return Math.scalb(1.0, signed >= 0 ? (8 << signed) - 1 : 8 << UNSIGNED.indexOf((Plain) number)) - 1;
    }
}
