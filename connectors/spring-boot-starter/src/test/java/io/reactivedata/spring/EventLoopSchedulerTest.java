package io.reactivedata.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import reactor.core.scheduler.Scheduler;

class EventLoopSchedulerTest {
    @Test
    void aTaskThatLosesItsRaceWithACancelIsNotRefused() {
        List<Runnable> queued = new ArrayList<>();
        Scheduler.Worker worker = new EventLoopScheduler(queued::add).createWorker();
        Runnable drain = () -> {};

        worker.dispose();
        worker.schedule(drain);

        assertThat(queued).containsExactly(drain);
    }
}
