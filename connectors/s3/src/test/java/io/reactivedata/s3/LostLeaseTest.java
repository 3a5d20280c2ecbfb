package io.reactivedata.s3;

import static io.reactivedata.s3.Bucket.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.reactivedata.connector.Sink;
import io.reactivedata.csv.CsvSink;
import io.reactivedata.files.SaveMode;
import io.reactivedata.files.store.LeaseLostException;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreLease;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.s3.Relay;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Writers that are only slow are taken for dead, and wake after another has committed. */
class LostLeaseTest {
    private static final Duration TERM = Duration.ofSeconds(1);

    private final Bucket bucket = new Bucket();

    /** The first request that matches is held back, with all after it. */
    private static final class Sleep implements Relay.Rule {
        final CompletableFuture<Void> begun = new CompletableFuture<>();
        final CountDownLatch over = new CountDownLatch(1);
        private final Pattern first;

        Sleep(String first) {
            this.first = Pattern.compile(first);
        }

        @Override
        public Relay.Fate judge(String request) throws InterruptedException {
            if (begun.isDone() || first.matcher(request).find()) {
                begun.complete(null);
                over.await();
            }
            return Relay.Fate.PASS;
        }
    }

    private record Case(String target, String sleepsAt, String outcome) {}

    @Test
    void aWriterThatWakesLateChangesNothingAndSaysHowItEnded() {
        List<Case> cases = List.of(
                new Case("staging", "PUT .*part-.*partNumber", "has been aborted|has taken over"),
                new Case("planning", "POST .*_commit.json\\?uploads", "has been aborted|has taken over"),
                new Case("committing", "POST .*_commit.json\\?uploadId", "Cannot tell whether"),
                new Case("publishing", "POST .*part-.*\\?uploadId", "It has taken place"),
                new Case("removing", "DELETE .*old.csv", "^committed$"),
                new Case("single/old.csv", "POST .*old.csv\\?uploadId", "Cannot tell whether"));

        Flux.fromIterable(cases)
                .flatMapDelayError(
                        one -> Mono.fromCallable(() -> overtake(one))
                                .doOnNext(outcome -> {
                                    assertThat(outcome).as(one.target).containsPattern(one.outcome);
                                    assertThat(bucket.ids(one.target))
                                            .as(one.target)
                                            .containsExactly(3L);
                                })
                                .subscribeOn(Schedulers.boundedElastic()),
                        cases.size(),
                        1)
                .blockLast();

        bucket.assertHoldsOnlyData();
    }

    private String overtake(Case one) throws Exception {
        boolean single = one.target.endsWith(".csv");
        String folder = one.target.replace("/old.csv", "");
        bucket.put(folder + "/old.csv", "id,side\n1,1\n");
        CsvSink toFolder = bucket.sink(one.target, SaveMode.OVERWRITE);
        CsvSink sink = single ? toFolder.singleFile() : toFolder;
        try (Relay relay = new Relay(Bucket.SERVER)) {
            Sleep sleep = new Sleep(one.sleepsAt);
            relay.follow(sleep);
            Sink slow = sink.mode(one.target.equals("staging") ? SaveMode.APPEND : SaveMode.OVERWRITE)
                    .connection("slow", Bucket.connectionTo(relay.endpoint()).leaseTerm(TERM));
            CompletableFuture<Throwable> outcome = CompletableFuture.supplyAsync(
                    () -> catchThrowable(() -> Connectors.write(slow, rows(2))), task -> new Thread(task).start());
            CompletableFuture.anyOf(sleep.begun, outcome).get();

            while (bucket.keys().stream().anyMatch(key -> key.startsWith(folder + "/_staging"))) {
                Thread.sleep(TERM.toMillis() / 2);
                Connectors.write(sink.mode(SaveMode.IGNORE), rows(9));
            }
            Connectors.write(sink, rows(3));
            sleep.over.countDown();
            return outcome.get() == null ? "committed" : outcome.get().getMessage();
        }
    }

    @Test
    void aLateHolderLeavesItsSuccessorsLeaseAndRecordAlone() {
        Store store = Bucket.DIRECT.store();
        StoreLease late = store.lease(bucket.uri("lock")).block();
        assertThat(store.lease(bucket.uri("lock")).block()).isNull();
        store.delete(bucket.uri("lock")).block();
        StoreLease successor = store.lease(bucket.uri("lock")).block();
        bucket.put("record", "the successor's");

        assertThatThrownBy(store.delete(bucket.uri("record"), late)::block)
                .hasCauseInstanceOf(LeaseLostException.class);
        late.release().block();

        assertThat(bucket.keys()).containsExactly("lock", "record");
        successor.confirm().then(successor.release()).block();
        assertThat(bucket.keys()).containsExactly("record");
    }
}
