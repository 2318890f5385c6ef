package dev.vwip.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.vwip.asset.AssetStore;
import dev.vwip.cli.common.Progress;
import dev.vwip.io.text.Printable;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the packages of both modules to docs/architecture.md. */
class ArchitectureTest {
    /** A package imports only those before it. */
    private static final List<String> ORDER = List.of(
            "io",
            "diagnostic",
            "schema",
            "table",
            "asset",
            "blat",
            "wire",
            "transport",
            "metadata",
            "users",
            "world",
            "bubble",
            "participant",
            "capture",
            "script",
            "replay",
            "load",
            "recording",
            "udp",
            "http",
            "web",
            "net",
            "cli");

    /** The packages that may have sockets and Netty's types. */
    private static final String[] NETWORKED = {"dev.vwip.udp..", "dev.vwip.http..", "dev.vwip.web..", "dev.vwip.net.."};

    private static final Pattern REAL_CLOCK = Pattern.compile(
            "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)\\(.*"
                    + "|java\\.time\\.\\w+\\.(now\\(\\)|system.*)|java\\.lang\\.Thread\\.sleep.*|.*\\.TimeUnit\\.sleep.*|.*\\.LockSupport\\.park.*");

    /** One paces the redrawing of a progress bar, and one judges the age of a file. Neither runs in virtual time. */
    private static final List<String> OUTSIDE_THE_PROTOCOL =
            List.of(Progress.class.getName(), AssetStore.class.getName());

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
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("io.netty..", "java.net.http..", "com.sun.net..")
                                .or(
                                        nameMatching(
                                                "java\\.(net|nio\\.channels)\\.\\w*(Socket|SocketChannel|DatagramChannel|Selector|URLConnection)")))
                .check(PRODUCT);
    }

    @Test
    void socketsKnowANodeOrAPageAndNoBubble() {
        assertThat(dependencies((from, to) -> List.of("udp", "http").contains(part(from, 2))
                        && !List.of("io", "transport", "udp", "http").contains(part(to, 2))))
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

    /** A part of the package's name, counted from 0; empty past its end. */
    private static String part(JavaClass type, int index) {
        List<String> parts = List.of(type.getPackageName().split("\\."));
        return index < parts.size() ? parts.get(index) : "";
    }
}
