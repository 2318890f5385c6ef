package dev.vwip.schema;

import dev.vwip.schema.check.ModelRules;
import dev.vwip.schema.check.NormalForm;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * An entity's schema, checked and in normal form: schemas that say the same are equal, however they were written.
 *
 * @param id the URI that says whose schema this is, or empty
 * @param compatible the oldest version that this one works with
 * @param interfaces by URI
 * @param doc for people, or empty
 */
public record Schema(
        String id,
        Version version,
        Version compatible,
        SortedMap<String, Restriction> interfaces,
        Group root,
        String doc,
        Reserved reserved) {
    /** How many properties a schema and the structs that it uses may declare together. */
    public static final int MAX_PROPERTIES = 1024;

    public static final int MAX_INTERFACES = 64;
    /** How deeply groups may nest. */
    public static final int MAX_DEPTH = 32;

    /** How much of an interface a schema promises. */
    public enum Restriction {
        /** All of it or none, in each variant. */
        OPTIONAL,
        /** All of it, in every variant. */
        REQUIRED
    }

    /** Throws {@link dev.vwip.io.BadInputException} where the parts break a rule of the language. */
    public Schema {
        ModelRules.checkHeader(id, version, compatible, interfaces.keySet());
        ModelRules.checkBody(root, reserved, 0);
        interfaces = Collections.unmodifiableSortedMap(new TreeMap<>(interfaces));
        root = NormalForm.of(root);
        ModelRules.checkSize(id + String.join(" ", interfaces.keySet()), root);
    }

    /** A schema with no doc, and nothing reserved. */
    public Schema(
            String id, Version version, Version compatible, SortedMap<String, Restriction> interfaces, Group root) {
        this(id, version, compatible, interfaces, root, "", Reserved.NONE);
    }

    /** The structs that its properties use, at any depth: each once, and after those that it uses itself. */
    public List<Type.Struct> structs() {
        return ModelRules.structs(root);
    }

    /** What its table holds: the schema less every doc, deprecation and reservation. */
    public Schema withoutNotes() {
        return new Schema(id, version, compatible, interfaces, ModelRules.withoutNotes(root));
    }
}
