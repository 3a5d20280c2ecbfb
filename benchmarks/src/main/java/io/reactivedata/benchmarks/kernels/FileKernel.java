package io.reactivedata.benchmarks.kernels;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.benchmarks.jobs.Inputs;
import io.reactivedata.benchmarks.runner.Tpch;
import io.reactivedata.connector.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** A kernel that reads a whole file. Our side pays for a run of the engine too, which has one thread like the other. */
public abstract class FileKernel extends Kernel {
    final Inputs inputs = prepare();

    private final Engine engine = Engine.builder().threads(1).build();

    private static Inputs prepare() {
        try {
            return Tpch.prepare(
                    Path.of(System.getProperty("benchmarks.dir", "benchmarks"), "target", "data-" + SCALE), SCALE);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("Cannot make the kernel's input", e);
        }
    }

    final void read(Source source, Blackhole sink) {
        Dataset.read(source).on(engine).blocks().toIterable().forEach(sink::consume);
    }

    @TearDown
    public void closeEngine() {
        engine.close();
    }
}
