package dev.vwip.schema.check;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Reserved;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the {@code <reserved>} elements of a root or a struct. */
final class ReservedReader {
    /** The nids that a file may list, so that no range costs much. */
    private static final int MAX_NIDS = 65_536;

    private final FileFindings findings;
    private int listed;

    ReservedReader(FileFindings findings) {
        this.findings = findings;
    }

    Reserved read(List<SchemaXml.Leaf> elements) {
        Set<Integer> nids = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (SchemaXml.Leaf element : elements) {
            List<String> nidWords = Lexicon.words(element.attribute("nids"));
            List<String> nameWords = Lexicon.words(element.attribute("names"));
            if (nidWords.isEmpty() && nameWords.isEmpty()) {
                findings.atTag(
                        element, SchemaRule.MISSING_ATTRIBUTE, "<reserved> needs nids or names, such as nids=\"4 7\"");
            }
            for (String word : nidWords) {
                addNids(element, word, nids);
            }
            try {
                nameWords.forEach(name -> names.add(Lexicon.name(name)));
            } catch (BadInputException e) {
                findings.atAttribute(element, "names", SchemaRule.INVALID_NAME, String.valueOf(e.getMessage()));
            }
        }
        return new Reserved(nids, names);
    }

    private void addNids(SchemaXml.Leaf element, String word, Set<Integer> nids) {
        String[] ends = word.split("-", 2);
        int first = Lexicon.number(ends[0]);
        int last = Lexicon.number(ends[ends.length - 1]);
        if (first < 1 || last < first) {
            String message = Lexicon.quote(word) + " is not a nid, such as 4, or a range of them, such as 10-19";
            findings.atAttribute(element, "nids", SchemaRule.INVALID_NID, message);
        } else if (last - first >= MAX_NIDS - listed) {
            findings.atAttribute(element, "nids", SchemaRule.LIMIT, "a file may reserve " + MAX_NIDS + " nids at most");
        } else {
            listed += last - first + 1;
            for (int i = 0; i <= last - first; i++) {
                nids.add(first + i);
            }
        }
    }
}
