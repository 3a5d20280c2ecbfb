package io.reactivedata.benchmarks.runner;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.benchmarks.jobs.Workload;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnerTest {
    @Test
    void everyJobGivesTheSameAnswerOnEveryEngineButSpark(@TempDir Path module) {
        StringWriter out = new StringWriter();

        int exit = Runner.execute(
                module,
                new PrintWriter(out),
                "--engines=reactive-data,duckdb,parquet-avro",
                "--scale=0.001",
                "--runs=1",
                "--warm-up=0",
                "--heap=256m");

        assertThat(out.toString()).contains("All answers agree");
        assertThat(out.toString().lines().filter(line -> line.contains("**"))).hasSize(Workload.values().length);
        assertThat(exit).isZero();
    }
}
