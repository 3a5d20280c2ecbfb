package io.reactivedata.test.spark;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** The process of a {@link Submission}. Closing it ends that, and the executors of a local cluster. */
public final class Driver implements Closeable {
    private final Process process;
    private final SparkHome home;

    Driver(Process process, SparkHome home) {
        this.process = process;
        this.home = home;
    }

    /** Returns the process, of which a local cluster's executors are children. */
    public Process process() {
        return process;
    }

    /** Prints the output that nobody has read, waits for the end, and returns the exit status. */
    public int await() throws IOException, InterruptedException {
        process.getInputStream().transferTo(System.out);
        return process.waitFor();
    }

    @Override
    public void close() throws IOException {
        List<ProcessHandle> executors = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        executors.forEach(ProcessHandle::destroyForcibly);
        home.close();
    }
}
