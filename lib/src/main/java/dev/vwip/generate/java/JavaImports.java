package dev.vwip.generate.java;

import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The classes that one generated file uses. One whose name a schema's class has taken is written in full. */
final class JavaImports {
    private final Set<String> entities;
    private final SortedSet<String> imported = new TreeSet<>();

    JavaImports(Set<String> entities) {
        this.entities = entities;
    }

    String of(Class<?> type) {
        if (entities.contains(type.getSimpleName())) {
            return type.getName();
        }
        if (!type.getPackageName().equals("java.lang")) {
            imported.add(type.getName());
        }
        return type.getSimpleName();
    }

    List<String> lines() {
        return imported.stream().map(name -> "import " + name + ";").toList();
    }
}
