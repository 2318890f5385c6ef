package dev.vwip.schema.check;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Property;
import dev.vwip.schema.Property.Visibility;
import dev.vwip.schema.Property.Writer;
import dev.vwip.schema.Type;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads {@code <property>} elements. A faulty part gets a stand-in, so that one run finds everything else as well. */
final class PropertyReader {
    private final FileFindings findings;
    private final boolean ofInterface;
    private final TypeReader.Structs structs;
    private final Supplier<DefaultEncoder> defaults;
    private boolean allTypesKnown = true;

    PropertyReader(
            FileFindings findings, boolean ofInterface, TypeReader.Structs structs, Supplier<DefaultEncoder> defaults) {
        this.findings = findings;
        this.ofInterface = ofInterface;
        this.structs = structs;
        this.defaults = defaults;
    }

    /** False once a type had a fault, which may be one that was reported in a struct. */
    boolean allTypesKnown() {
        return allTypesKnown;
    }

    Property read(SchemaXml.Member member) {
        SchemaXml.Leaf typeElement = single(member, member.type, "type", true);
        SchemaXml.Leaf defaultElement = findings.single(member.defaults, "default");
        Type type = typeElement == null ? null : TypeReader.read(typeElement, findings, structs);
        allTypesKnown &= type != null;
        Property property = new Property(
                nid(member),
                name(member),
                semantic(member),
                type == null ? Type.Plain.STRING : type,
                typeElement == null ? "" : href(typeElement, type),
                typeElement == null || type == null ? 0 : maxLength(typeElement, type),
                "",
                isSet(member, "visibility", "all", "owner") ? Visibility.OWNER : Visibility.ALL,
                isSet(member, "writer", "owner", "bubble") ? Writer.BUBBLE : Writer.OWNER,
                findings.doc(member.doc),
                deprecated(member));
        return defaultElement == null || type == null ? property : withDefault(property, defaultElement);
    }

    private int maxLength(SchemaXml.Leaf element, Type type) {
        String text = element.attribute("max-length");
        if (text == null) {
            return 0;
        }
        int length = Lexicon.number(text);
        if (ModelRules.hasLength(type) && length >= 1 && length <= Property.MAX_LENGTH) {
            return length;
        }
        String message = ModelRules.hasLength(type)
                ? "max-length is a whole number from 1 to " + Property.MAX_LENGTH + ", not " + Lexicon.quote(text)
                : "the type " + element.value() + " takes no 'max-length'";
        findings.atAttribute(element, "max-length", SchemaRule.INVALID_TYPE, message);
        return 0;
    }

    /** Whether an optional attribute has the second of its two values. */
    private boolean isSet(SchemaXml.Member member, String attribute, String unset, String set) {
        if (member.attribute(attribute) == null) {
            return false;
        }
        if (ofInterface) {
            findings.atAttribute(
                    member,
                    attribute,
                    SchemaRule.INVALID_INTERFACE,
                    "an interface has no " + attribute + ": schemas choose it");
        }
        return findings.keyword(member, attribute, List.of(unset, set)).equals(set);
    }

    private String deprecated(SchemaXml.Member member) {
        String reason = member.attribute("deprecated");
        if (reason != null && reason.isEmpty()) {
            findings.atAttribute(
                    member, "deprecated", SchemaRule.INVALID_VALUE, "say why, such as deprecated=\"use bag\"");
        }
        return reason == null || reason.equals("false") ? "" : reason;
    }

    private Property withDefault(Property property, SchemaXml.Leaf element) {
        if (ofInterface) {
            findings.atTag(element, SchemaRule.INVALID_INTERFACE, "an interface has no defaults: schemas choose them");
            return property;
        }
        try {
            return property.withDefaultHex(defaults.get().encode(property, element.value()));
        } catch (BadInputException e) {
            findings.atText(element, SchemaRule.INVALID_DEFAULT, "the default does not fit: " + e.getMessage());
            return property;
        }
    }

    private int nid(SchemaXml.Member member) {
        String text = member.attribute("nid");
        int nid = text == null ? -1 : Lexicon.number(text);
        if (ofInterface) {
            if (text != null) {
                findings.atAttribute(
                        member, "nid", SchemaRule.INVALID_INTERFACE, "an interface has no nids: schemas choose them");
            }
        } else if (text == null) {
            findings.atTag(member, SchemaRule.MISSING_ATTRIBUTE, "<property> needs a nid, such as nid=\"1\"");
        } else if (nid < 1) {
            String message = "a nid is a whole number from 1 to " + Integer.MAX_VALUE + ", not " + Lexicon.quote(text);
            findings.atAttribute(member, "nid", SchemaRule.INVALID_NID, message);
        }
        return ofInterface || nid < 1 ? -member.tag : nid;
    }

    private String name(SchemaXml.Member member) {
        SchemaXml.Leaf name = single(member, member.name, "name", !ofInterface);
        if (name != null) {
            try {
                return Lexicon.name(name.value());
            } catch (BadInputException e) {
                findings.atText(name, SchemaRule.INVALID_NAME, String.valueOf(e.getMessage()));
            }
        }
        return "#" + member.tag;
    }

    private String semantic(SchemaXml.Member member) {
        SchemaXml.Leaf semantic = single(member, member.semantic, "semantic", ofInterface);
        try {
            return semantic == null ? "" : Lexicon.uri(semantic.value());
        } catch (BadInputException e) {
            String why = semantic == null || semantic.value().isEmpty() ? "is empty" : e.getMessage();
            findings.atText(member.semantic.get(0), SchemaRule.INVALID_VALUE, "the semantic " + why);
            return "";
        }
    }

    private String href(SchemaXml.Leaf element, @Nullable Type type) {
        try {
            String text = element.attribute("href");
            String href = text == null ? "" : Lexicon.uri(text);
            String doubt = href.isEmpty() || type == null ? "" : BlatHref.doubt(href, type);
            if (!doubt.isEmpty()) {
                findings.atAttribute(element, "href", SchemaRule.BLAT_HREF, doubt);
            }
            return href;
        } catch (BadInputException e) {
            findings.atAttribute(element, "href", SchemaRule.INVALID_VALUE, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private SchemaXml.@Nullable Leaf single(
            SchemaXml.Member member, List<SchemaXml.Leaf> found, String name, boolean needed) {
        if (found.isEmpty() && needed) {
            findings.atTag(member, SchemaRule.MISSING_ELEMENT, "<property> needs a <" + name + ">");
        }
        return findings.single(found, name);
    }
}
