package dev.vwip.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.vwip.asset.AssetStore;
import dev.vwip.cli.common.Progress;
import dev.vwip.io.text.Printable;
import dev.vwip.testkit.TestFiles;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the packages of both modules to docs/architecture.md. */
class ArchitectureTest {
    /** A package imports only those before it. */
    private static final List<String> ORDER = List.of(
            "io",
            "diagnostic",
            "yaml",
            "schema",
            "table",
            "generate",
            "asset",
            "blat",
            "wire",
            "transport",
            "metadata",
            "users",
            "world",
            "rules",
            "bubble",
            "store",
            "participant",
            "capture",
            "script",
            "replay",
            "load",
            "recording",
            "udp",
            "tls",
            "quic",
            "http",
            "web",
            "net",
            "simulation",
            "cli");

    /** The packages that may have sockets and Netty's types. */
    private static final String[] NETWORKED = {
        "dev.vwip.udp..", "dev.vwip.quic..", "dev.vwip.http..", "dev.vwip.web..", "dev.vwip.net.."
    };

    private static final Pattern REAL_CLOCK = Pattern.compile(
            "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)\\(.*"
                    + "|java\\.time\\.\\w+\\.(now\\(\\)|system.*)|java\\.lang\\.Thread\\.sleep.*|.*\\.TimeUnit\\.sleep.*|.*\\.LockSupport\\.park.*");

    /** One paces the redrawing of a progress bar, and one judges the age of a file. Neither runs in virtual time. */
    private static final List<String> OUTSIDE_THE_PROTOCOL =
            List.of(Progress.class.getName(), AssetStore.class.getName());

    /** Release 1 made each of these names public in two packages. */
    private static final List<String> NAMES_USED_TWICE = List.of("Endpoint", "Group");

    /** The most classes that may all depend on each other. */
    private static final int MAX_CYCLE = 4;

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(
                    location -> location.contains(home(Main.class)) || location.contains(home(Printable.class)))
            .importPackages("dev.vwip");

    /** The folder or jar that a class came from. */
    private static String home(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().getPath();
    }

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        assertThat(PRODUCT.stream().map(type -> part(type, 2)).distinct())
                .contains("io", "cli")
                .isSubsetOf(ORDER);
    }

    @Test
    void importsPointToEarlierPackages() {
        assertThat(dependencies((from, to) -> ORDER.indexOf(part(from, 2)) < ORDER.indexOf(part(to, 2))))
                .isEmpty();
    }

    /** A package may use the one that it lies in, and be used by it. */
    @Test
    void siblingPackagesFormNoCycleAtAnyDepth() {
        Set<String> parents = PRODUCT.stream()
                .map(type -> type.getPackage().getParent().orElseThrow().getName())
                .collect(toSet());

        assertThat(parents).contains("dev.vwip", "dev.vwip.bubble");
        parents.forEach(parent ->
                slices().matching(parent + ".(*)..").should().beFreeOfCycles().check(PRODUCT));
    }

    @Test
    void theWorldKnowsNothingOfSessions() {
        assertThat(dependencies((from, to) ->
                        part(from, 2).equals("world") && part(to, 2).equals("transport")))
                .isEmpty();
    }

    /** One class that holds all the others, and that they all hold, would put them all in one cycle. */
    @ParameterizedTest
    @ValueSource(strings = {"bubble", "participant"})
    void noLargeCycleOfClassesIsIn(String name) {
        Map<JavaClass, Set<JavaClass>> uses = new HashMap<>();
        PRODUCT.stream()
                .filter(type -> part(type, 2).equals(name))
                .forEach(type -> type.getDirectDependenciesFromSelf()
                        .forEach(dependency -> uses.computeIfAbsent(outermost(type), key -> new HashSet<>())
                                .add(outermost(dependency.getTargetClass().getBaseComponentType()))));
        Map<JavaClass, Set<JavaClass>> reaches =
                uses.keySet().stream().collect(toMap(type -> type, type -> reachable(type, uses)));

        assertThat(reaches.keySet().stream()
                        .map(type -> reaches.get(type).stream()
                                .filter(other ->
                                        reaches.getOrDefault(other, Set.of()).contains(type))
                                .map(JavaClass::getSimpleName)
                                .sorted()
                                .toList())
                        .distinct())
                .isNotEmpty()
                .allSatisfy(cycle -> assertThat(cycle).hasSizeLessThanOrEqualTo(MAX_CYCLE));
    }

    @Test
    void aClassNameIsUsedOnce() throws IOException {
        Set<String> exported = exportedPackages();
        Map<String, List<JavaClass>> byName = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().endsWith("-info"))
                .collect(groupingBy(JavaClass::getSimpleName));

        assertThat(byName.values().stream()
                        .filter(namesakes -> namesakes.size() > 1)
                        .filter(namesakes -> namesakes.size() > 2
                                || !NAMES_USED_TWICE.contains(namesakes.get(0).getSimpleName())
                                || !namesakes.stream().allMatch(type -> isApi(type, exported)))
                        .map(namesakes ->
                                namesakes.stream().map(JavaClass::getName).toList()))
                .isEmpty();
    }

    @Test
    void noSignatureOfTheApiNamesAnInternalType() throws IOException {
        Set<String> exported = exportedPackages();

        assertThat(PRODUCT.stream()
                        .filter(type -> isApi(type, exported))
                        .flatMap(type -> signatures(type).entrySet().stream())
                        .flatMap(signature -> signature.getValue().stream()
                                .filter(type -> type.getPackageName().startsWith("dev.vwip.") && !isApi(type, exported))
                                .map(type -> signature.getKey() + " names " + type.getName())))
                .isEmpty();
    }

    @Test
    void commandGroupsShareOnlyTheCommonPackage() {
        assertThat(dependencies((from, to) -> part(to, 2).equals("cli")
                        && !part(from, 3).isEmpty()
                        && !List.of("common", part(from, 3)).contains(part(to, 3))))
                .isEmpty();
    }

    @Test
    void onlyTheNetworkedPackagesHaveSockets() {
        noClasses()
                .that()
                .resideOutsideOfPackages(NETWORKED)
                .and()
                .doNotHaveSimpleName("CertificateCheck") // A trust manager has methods that take a Socket.
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("io.netty..", "java.net.http..", "com.sun.net..")
                                .and(not(equivalentTo(NetUtil.class)))
                                .or(
                                        nameMatching(
                                                "java\\.(net|nio\\.channels)\\.\\w*(Socket|SocketChannel|DatagramChannel|Selector|URLConnection)")))
                .check(PRODUCT);
    }

    @Test
    void socketsKnowANodeOrAPageAndNoBubble() {
        assertThat(dependencies(
                        (from, to) -> List.of("udp", "tls", "quic", "http").contains(part(from, 2))
                                && !List.of("io", "wire", "transport", "udp", "tls", "quic", "http")
                                        .contains(part(to, 2))))
                .isEmpty();
    }

    @Test
    void onlyUdpReadsTheRealClock() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !part(type, 2).equals("udp") && !OUTSIDE_THE_PROTOCOL.contains(type.getName()))
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(access -> REAL_CLOCK
                                .matcher(access.getTarget().getFullName())
                                .matches())
                        .map(JavaAccess::getDescription))
                .isEmpty();
    }

    private static List<String> dependencies(BiPredicate<JavaClass, JavaClass> forbidden) {
        return PRODUCT.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(dependency ->
                        dependency.getTargetClass().getPackageName().startsWith("dev.vwip."))
                .filter(dependency -> forbidden.test(dependency.getOriginClass(), dependency.getTargetClass()))
                .map(Dependency::getDescription)
                .toList();
    }

    /** From the source, since the tests run on the class path. */
    private static Set<String> exportedPackages() throws IOException {
        Set<String> exported = Pattern.compile("exports ([\\w.]+);")
                .matcher(Files.readString(TestFiles.ROOT.resolve("lib/src/main/java/module-info.java")))
                .results()
                .map(match -> match.group(1))
                .collect(toSet());
        assertThat(exported).contains("dev.vwip.net");
        return exported;
    }

    private static boolean isApi(JavaClass type, Set<String> exported) {
        return isVisible(type)
                && type.getEnclosingClass()
                        .map(outer -> isApi(outer, exported))
                        .orElse(exported.contains(type.getPackageName()));
    }

    private static boolean isVisible(HasModifiers declaration) {
        return !Collections.disjoint(declaration.getModifiers(), Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED));
    }

    /** The types that a user sees in a class's declaration, and in that of each of its members. */
    private static Map<String, Set<JavaClass>> signatures(JavaClass type) {
        Map<String, Set<JavaClass>> signatures = new HashMap<>();
        signatures.put(
                type.getName(),
                Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                        .flatMap(supertype -> supertype.getAllInvolvedRawTypes().stream())
                        .collect(toSet()));
        for (JavaMember member : type.getMembers()) {
            if (isVisible(member)) {
                Set<JavaClass> named = new HashSet<>(member.getAllInvolvedRawTypes());
                if (member instanceof JavaCodeUnit code) {
                    named.addAll(code.getExceptionTypes());
                }
                signatures.put(member.getFullName(), named);
            }
        }
        return signatures;
    }

    private static Set<JavaClass> reachable(JavaClass start, Map<JavaClass, Set<JavaClass>> uses) {
        Set<JavaClass> reached = new HashSet<>(Set.of(start));
        for (Deque<JavaClass> next = new ArrayDeque<>(reached); !next.isEmpty(); ) {
            uses.getOrDefault(next.remove(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(next::add);
        }
        return reached;
    }

    private static JavaClass outermost(JavaClass type) {
        return type.getEnclosingClass().map(ArchitectureTest::outermost).orElse(type);
    }

    /** A part of the package's name, counted from 0; empty past its end. */
    private static String part(JavaClass type, int index) {
        List<String> parts = List.of(type.getPackageName().split("\\."));
        return index < parts.size() ? parts.get(index) : "";
    }
}
