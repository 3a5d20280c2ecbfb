package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.monitor.RunListener;
import io.reactivedata.testing.Waits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;

class FreshJvmTest {
    @TempDir
    Path folder;

    @Test
    void noStaticInitializerStartsAThreadAndRunsOnTheDefaultEngineDoNotKeepTheJvmAlive() throws Exception {
        Path log = folder.resolve("log");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Program.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jvm.waitFor(Waits.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("the JVM has ended")
                    .isTrue();
        } finally {
            jvm.destroyForcibly();
        }

        assertThat(Files.readString(log))
                .containsPattern("\\d{3,} classes started \\[]")
                .contains("main returns");
        assertThat(jvm.exitValue()).isZero();
    }

    static final class Program {
        private Program() {}

        public static void main(String[] args) throws Exception {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            List<String> classes = classesOfTheCore();
            for (String name : classes) {
                Class.forName(name);
            }
            Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
            started.removeAll(before);
            System.out.println(classes.size() + " classes started " + started);

            CountDownLatch underWay = new CountDownLatch(2);
            Engine.defaultEngine().addListener(new RunListener() {});
            // One run holds a worker for ever, and one waits for more rows.
            Dataset.range(1)
                    .filter(row -> {
                        underWay.countDown();
                        return new CountDownLatch(1).await(1, TimeUnit.DAYS);
                    })
                    .rows()
                    .subscribe();
            Dataset.from(Long.class, Flux.just(1L).concatWith(Flux.never()))
                    .rows()
                    .subscribe(row -> underWay.countDown());
            underWay.await();
            System.out.println("main returns");
        }

        private static List<String> classesOfTheCore() throws Exception {
            Path root = Path.of(Engine.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            try (Stream<Path> files = Files.walk(root)) {
                return files.map(file -> root.relativize(file).toString())
                        .filter(file -> file.endsWith(".class"))
                        .map(file -> file.replace(".class", "")
                                .replace(root.getFileSystem().getSeparator(), "."))
                        .toList();
            }
        }
    }
}
