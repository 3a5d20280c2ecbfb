package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.expr.SortKey;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random plans give the same rows with snapshots as without, whatever becomes of those. */
class SnapshotAgreementTest extends SnapshotFixture {
    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void snapshotsThatArePreviewedLostAndClosedChangeNoRow(int seed) throws IOException {
        Random random = new Random(seed);
        ProbeSource source = ProbeSource.of(1 + random.nextInt(5), 1 + random.nextInt(30));
        Dataset<Row> plain = read(source);
        Dataset<Row> kept = Dataset.read(source).on(random.nextBoolean() ? spilling() : engineWith(6_000));
        List<Snapshot<Row>> caches = new ArrayList<>();
        for (int step = 0; step < 4; step++) {
            UnaryOperator<Dataset<Row>> next = randomStep(random);
            plain = next.apply(plain);
            kept = next.apply(kept);
            if (step == 3 || random.nextBoolean()) {
                Snapshot<Row> cache = closing(kept.cache());
                caches.add(cache);
                kept = cache;
            }
        }
        List<Long> expected = ids(plain);

        for (int round = 0; round < 4; round++) {
            int limit = random.nextBoolean() ? random.nextInt(20) : expected.size() + 1;
            assertThat(ids(kept.limit(limit))).isEqualTo(expected.subList(0, Math.min(limit, expected.size())));
            for (Path file : pieceFiles()) {
                if (random.nextBoolean()) {
                    Files.deleteIfExists(file);
                }
            }
            if (random.nextBoolean()) {
                caches.get(random.nextInt(caches.size())).close();
            }
        }
        assertThat(ids(kept)).isEqualTo(expected);
    }

    private static UnaryOperator<Dataset<Row>> randomStep(Random random) {
        long number = random.nextInt(60);
        return switch (random.nextInt(7)) {
            case 0 -> rows -> rows.filter(col("id").ne(number));
            case 1 -> rows -> rows.filter(row -> row.getLong("id") % 3 != number % 3);
            case 2 -> rows -> rows.withColumn("id", col("id").plus(number));
            case 3 -> rows -> rows.sort(SortKey.desc("id"));
            case 4 -> rows -> rows.union(rows);
            case 5 -> rows -> rows.limit(number);
            default -> rows -> rows.write(new MemorySink()).preserveData();
        };
    }
}
