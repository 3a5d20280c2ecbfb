package io.reactivedata.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the page on installing says of the published modules. */
class ModulesTest {
    private static final Path MANIFEST = Path.of("src/main/resources/META-INF/MANIFEST.MF");
    private static final List<Path> PUBLISHED = Checkout.files("pom.xml").stream()
            .map(Path::getParent)
            .filter(module -> Files.exists(module.resolve(MANIFEST)))
            .toList();

    private static final List<String> REACTOR_PACKAGES = List.of(
            "reactor.core",
            "reactor.core.publisher",
            "reactor.core.scheduler",
            "reactor.util",
            "reactor.util.context",
            "reactor.util.retry",
            "reactor.util.function",
            "reactor.util.concurrent");

    private final String bom = Checkout.read(Checkout.ROOT.resolve("connectors/bom/pom.xml"));

    @Test
    void theBomListsExactlyThePublishedModules() {
        assertThat(find("<dependency>.*?<artifactId>(.*?)<", bom))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(PUBLISHED.stream()
                        .flatMap(module ->
                                find("</parent>.*?<artifactId>(.*?)<", Checkout.read(module.resolve("pom.xml")))
                                        .stream())
                        .toList());
    }

    @Test
    void theBomAndThePageHaveTheVersionOfTheBuild() {
        String version = find("<version>(.*?)<", Checkout.read(Checkout.ROOT.resolve("pom.xml")))
                .get(0);
        String page = Checkout.read(Checkout.ROOT.resolve("docs/installing.md"));

        assertThat(find("reactive-data-bom</artifactId>\\s*<version>(.*?)<", bom + page))
                .containsExactly(version, version);
    }

    @Test
    void eachJarIsNamedAfterItsTopPackage() {
        assertThat(PUBLISHED).allSatisfy(module -> {
            String name = find("Automatic-Module-Name: (\\S+)", Checkout.read(module.resolve(MANIFEST)))
                    .get(0);

            assertThat(packagesOf(module)).contains(name).allMatch(each -> (each + ".").startsWith(name + "."));
        });
    }

    @Test
    void noPackageIsInTwoJars() {
        assertThat(PUBLISHED.stream().flatMap(module -> packagesOf(module).stream()))
                .doesNotHaveDuplicates();
    }

    /** Users import both. A newer JDK has more names to avoid. */
    @Test
    void noPublicTypeSharesANameWithOneInJavaOrReactor() {
        List<String> packages = Stream.concat(
                        ModuleLayer.boot().modules().stream()
                                .flatMap(module -> module.getPackages().stream())
                                .filter(name -> name.startsWith("java.")),
                        REACTOR_PACKAGES.stream())
                .toList();
        List<String> ours = Checkout.files(".java").stream()
                .filter(file -> PUBLISHED.stream().anyMatch(module -> file.startsWith(module.resolve("src/main/java"))))
                .map(Checkout::read)
                .filter(source -> find("^package \\S+\\.(internal)\\b", source).isEmpty())
                .flatMap(source -> find("\\npublic [a-z -]*@?(?:class|interface|enum|record) (\\w+)", source).stream())
                .toList();

        assertThat(ours).contains("Dataset", "Parquet", "Store");
        assertThat(ours.stream()
                        .flatMap(name -> packages.stream().map(in -> in + "." + name))
                        .filter(ModulesTest::isPublicType))
                .isEmpty();
    }

    private static boolean isPublicType(String name) {
        try {
            return Modifier.isPublic(Class.forName(name, false, ModulesTest.class.getClassLoader())
                    .getModifiers());
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static List<String> packagesOf(Path module) {
        Path sources = module.resolve("src/main/java");
        return Checkout.files(".java").stream()
                .filter(file -> file.startsWith(sources))
                .map(file -> sources.relativize(file.getParent()).toString().replace(File.separatorChar, '.'))
                .distinct()
                .toList();
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern, Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
