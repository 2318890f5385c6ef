package dev.vwip.generate;

import dev.vwip.generate.csharp.CSharpBackend;
import dev.vwip.generate.java.JavaBackend;
import dev.vwip.generate.outline.Backend;
import dev.vwip.generate.typescript.TypeScriptBackend;
import java.util.Locale;
import java.util.Set;

/** A language that schemas can be turned into. */
public enum TargetLanguage {
    JAVA(".java"),
    TYPESCRIPT(".ts"),
    CSHARP(".cs");

    final String extension;

    TargetLanguage(String extension) {
        this.extension = extension;
    }

    Backend backend(String packageName, Set<String> entities) {
        return switch (this) {
            case JAVA -> new JavaBackend(packageName, entities);
            case TYPESCRIPT -> new TypeScriptBackend();
            case CSHARP -> new CSharpBackend(packageName);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
