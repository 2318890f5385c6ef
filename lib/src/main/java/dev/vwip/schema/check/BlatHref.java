package dev.vwip.schema.check;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.schema.Type;
import dev.vwip.schema.syntax.Lexicon;
import java.util.List;

/** Checks an {@code href} that names BLAT, or seems meant to. Other formats' are not ours to judge. */
final class BlatHref {
    private static final String FAMILY = "urn:vwip:blat:";
    private static final String CURRENT = FAMILY + "1";

    private BlatHref() {}

    /** Returns what is doubtful about this href on this type, or an empty text. */
    static String doubt(String href, Type type) {
        if (href.equals(CURRENT)) {
            Type single = type.innermost();
            return single == Type.Plain.MESH || single == Type.Plain.ANIMATION
                    ? ""
                    : Lexicon.quote(href) + " is the format of a mesh or an animation, not of " + single;
        }
        if (href.startsWith(FAMILY) && Lexicon.number(href.substring(FAMILY.length())) > 1) {
            return Lexicon.quote(href) + " is an unknown version of BLAT; this vwip reads '" + CURRENT + "'";
        }
        return resemblesOurs(href) ? Lexicon.quote(href) + " does not name BLAT; did you mean '" + CURRENT + "'?" : "";
    }

    private static boolean resemblesOurs(String href) {
        return href.equalsIgnoreCase("blat")
                || href.regionMatches(true, 0, FAMILY, 0, FAMILY.length())
                || NearMiss.closest(href, List.of(CURRENT)).isPresent();
    }
}
