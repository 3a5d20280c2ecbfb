package io.reactivedata;

import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.SplitOps;
import java.util.List;
import java.util.function.Function;

/**
 * Which rows {@link Dataset#trainTestSplit} holds out for the test: {@code Holdout.of(0.2, seed).stratifiedBy("label")}.
 * Each method returns a copy, and replaces the choice that another has made.
 */
public final class Holdout {
    private final SplitOps.Side test;
    private final Function<SplitOps.Side, Op> method;

    private Holdout(SplitOps.Side test, Function<SplitOps.Side, Op> method) {
        this.test = test;
        this.method = method;
    }

    /** Holds out exactly this fraction of the rows, rounded. They wait, on disk if need be, until they are counted. */
    public static Holdout of(double fraction, long seed) {
        return new Holdout(new SplitOps.Side(fraction, seed, true), side -> new SplitOps.ByCount(side, List.of()));
    }

    /** Also holds out that fraction, to within a row, of each set of rows that are equal in some columns. */
    public Holdout stratifiedBy(String first, String... more) {
        return stratifiedBy(Arguments.listOf(first, more));
    }

    public Holdout stratifiedBy(List<String> columns) {
        List<String> keys = Arguments.atLeastOne(columns, "column");
        return new Holdout(test, side -> new SplitOps.ByCount(side, keys));
    }

    /** Holds out about that fraction of the keys, with all their rows. A key's side depends on nothing but the seed. */
    public Holdout byKey(String first, String... more) {
        return byKey(Arguments.listOf(first, more));
    }

    public Holdout byKey(List<String> columns) {
        List<String> keys = Arguments.atLeastOne(columns, "column");
        return new Holdout(test, side -> new SplitOps.ByKey(side, keys));
    }

    /** Holds out each row with that probability, so that none has to wait. */
    public Holdout streaming() {
        return new Holdout(test, SplitOps.ByPosition::new);
    }

    Op train() {
        return method.apply(test.other());
    }

    Op test() {
        return method.apply(test);
    }

    @Override
    public String toString() {
        return test().toString();
    }
}
