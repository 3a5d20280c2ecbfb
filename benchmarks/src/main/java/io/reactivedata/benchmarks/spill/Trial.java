package io.reactivedata.benchmarks.spill;

import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.countDistinct;
import static io.reactivedata.expr.Expressions.quantile;
import static io.reactivedata.expr.Expressions.sum;

import io.reactivedata.Dataset;
import io.reactivedata.benchmarks.spill.Input.Ids;
import io.reactivedata.benchmarks.spill.Input.Item;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import reactor.core.publisher.Mono;

/** A job, and the check of its answer. */
enum Trial {
    SORT {
        @Override
        Mono<Long> run(Input input) {
            AtomicReference<Item> last = new AtomicReference<>(new Item(-1, ""));
            return checked(input.rows().sort("text"), input.size(), Item::id, row -> {
                Item before = last.getAndSet(row);
                int order = before.text().compareTo(row.text());
                return input.has(row.id(), row.text()) && (order < 0 || (order == 0 && before.id() < row.id()));
            });
        }
    },
    GROUP {
        @Override
        Mono<Long> run(Input input) {
            Dataset<Total> totals = input.rows()
                    .groupBy("text")
                    .aggregate(count().as("rows"), sum("id").as("sum"))
                    .as(Total.class);
            return checkedTotals(totals, input);
        }
    },
    DISTINCT {
        @Override
        Mono<Long> run(Input input) {
            return checked(
                    input.rows().distinct("text"),
                    input.keys(),
                    row -> Input.keyOf(row.text()),
                    row -> input.has(row.id(), row.text())
                            && row.id() == input.idsOf(Input.keyOf(row.text())).first());
        }
    },
    /** Joins the input with as many rows again, each with a key of its own. */
    JOIN {
        @Override
        Mono<Long> run(Input input) {
            Input right = new Input(input.size(), Input.Shape.UNIQUE);
            return checked(
                    input.rows().join(right.rows(), "text").as(Pair.class),
                    input.size(),
                    Pair::id,
                    pair -> input.has(pair.id, pair.text) && right.has(pair.idRight, pair.text));
        }
    },
    /** Counts the different ids of each key, and finds their median. */
    EXACT {
        @Override
        Mono<Long> run(Input input) {
            Dataset<Spread> spreads = input.rows()
                    .groupBy("text")
                    .aggregate(
                            countDistinct("id").as("different"),
                            quantile("id", 0.5).as("median"))
                    .as(Spread.class);
            return checked(spreads, input.keys(), group -> Input.keyOf(group.text), group -> {
                Ids ids = input.idsOf(Input.keyOf(group.text));
                return group.different == ids.count() && group.median == (double) ids.sum() / ids.count();
            });
        }
    },
    /** Counts the different texts of all rows, and finds their median id. */
    EXACT_GLOBAL {
        @Override
        Mono<Long> run(Input input) {
            return checked(
                    input.rows().aggregate(countDistinct("text"), quantile("id", 0.5)),
                    1,
                    row -> 0,
                    row -> Long.valueOf(input.keys()).equals(row.get(0))
                            && Double.valueOf((input.size() - 1) / 2.0).equals(row.get(1)));
        }
    },
    MAP_GROUPS {
        @Override
        Mono<Long> run(Input input) {
            return checkedTotals(input.rows().groupBy("text").mapGroups(Total.class, Trial::totalOf), input);
        }
    };

    record Total(String text, long rows, long sum) {}

    record Pair(long id, String text, long idRight) {}

    record Spread(String text, long different, double median) {}

    /** Emits the number of rows in the answer, or fails if that is wrong in any way. */
    abstract Mono<Long> run(Input input);

    private static List<Total> totalOf(List<Item> rows) {
        return List.of(new Total(
                rows.get(0).text(),
                rows.size(),
                rows.stream().mapToLong(Item::id).sum()));
    }

    private static Mono<Long> checkedTotals(Dataset<Total> totals, Input input) {
        return checked(totals, input.keys(), total -> Input.keyOf(total.text), total -> {
            Ids ids = input.idsOf(Input.keyOf(total.text));
            return total.rows == ids.count() && total.sum == ids.sum();
        });
    }

    /** Requires that each row is right, and that their numbers are all those below {@code size}, each once. */
    static <T> Mono<Long> checked(Dataset<T> answer, int size, ToLongFunction<T> numberOf, Predicate<T> isRight) {
        return answer.rows()
                .collect(() -> new BitSet(size), (seen, row) -> {
                    long number = numberOf.applyAsLong(row);
                    if (number < 0 || number >= size || seen.get((int) number) || !isRight.test(row)) {
                        throw new IllegalStateException("Wrong, repeated or out of order: " + row);
                    }
                    seen.set((int) number);
                })
                .map(seen -> {
                    if (seen.cardinality() != size) {
                        throw new IllegalStateException("Only " + seen.cardinality() + " of " + size + " rows came");
                    }
                    return (long) size;
                });
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
