package io.reactivedata.benchmarks.load;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetric;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import io.reactivedata.Engine;
import java.lang.management.ManagementFactory;

/**
 * What the server holds at one moment, in bytes where it is not a count.
 *
 * @param descriptors open files and sockets, or -1 where the JVM does not tell
 * @param netty the memory of Netty's allocator: its pools, or without pools exactly the buffers that are not released
 */
record Held(int runs, long budget, long spill, long descriptors, long netty, long heap) {
    static Held by(Engine engine) {
        ByteBufAllocatorMetric netty = ((ByteBufAllocatorMetricProvider) ByteBufAllocator.DEFAULT).metric();
        return new Held(
                engine.stats().activeRuns(),
                engine.usedMemory(),
                engine.usedSpill(),
                ManagementFactory.getOperatingSystemMXBean()
                                instanceof com.sun.management.UnixOperatingSystemMXBean unix
                        ? unix.getOpenFileDescriptorCount()
                        : -1,
                netty.usedDirectMemory() + netty.usedHeapMemory(),
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }

    boolean isIdle() {
        return runs == 0 && budget == 0 && spill == 0;
    }
}
