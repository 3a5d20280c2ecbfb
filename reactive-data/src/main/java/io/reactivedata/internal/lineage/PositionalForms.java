package io.reactivedata.internal.lineage;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.function.BatchMapper;
import io.reactivedata.function.BatchSize;
import io.reactivedata.function.BlockFunction;
import io.reactivedata.internal.plan.BatchOps;
import io.reactivedata.internal.plan.ShuffleOps;
import io.reactivedata.internal.plan.SplitOps;
import java.util.List;

/** The stored forms of batches, shuffles and splits. */
final class PositionalForms {
    private PositionalForms() {}

    static List<OpForm<?>> batches() {
        return List.of(
                OpForm.of(
                        "rebatch",
                        BatchOps.Rebatch.class,
                        (op, out) -> size(out, op.size()),
                        in -> new BatchOps.Rebatch(size(in))),
                OpForm.of(
                        "repartition",
                        BatchOps.Repartition.class,
                        (op, out) -> out.with("blocks", op.blocks()),
                        in -> new BatchOps.Repartition(in.atLeast("blocks", 1))),
                OpForm.of(
                        "repartitionByKey",
                        BatchOps.RepartitionByKey.class,
                        (op, out) -> out.with("blocks", op.blocks()).with("keys", op.keys()),
                        in -> new BatchOps.RepartitionByKey(
                                in.atLeast("blocks", 1), in.atLeastOne("keys", String.class))),
                OpForm.of(
                        "mapBatches",
                        BatchOps.MapByFunction.class,
                        (op, out) -> mapping(out, op, op.function()),
                        in -> new BatchOps.MapByFunction(
                                in.get("schema", Schema.class),
                                size(in),
                                in.function("function", BlockFunction.class))),
                OpForm.of(
                        "mapBatchesWithMapper",
                        BatchOps.MapByMapper.class,
                        (op, out) -> mapping(out, op, op.opener()),
                        in -> new BatchOps.MapByMapper(
                                in.get("schema", Schema.class),
                                size(in),
                                in.function("function", BatchMapper.Opener.class))));
    }

    private static Description mapping(Description out, BatchOps.MapBatches op, Object function) {
        return size(out, op.size()).with("schema", op.output()).with("function", new Encoder.Code(function));
    }

    private static Description size(Description out, BatchSize size) {
        return out.with("rows", size.rows()).flag("dropLast", size.dropsLast());
    }

    private static BatchSize size(Fields in) {
        return new BatchSize(in.atLeast("rows", 1), in.flag("dropLast"));
    }

    static List<OpForm<?>> shuffles() {
        return List.of(
                OpForm.of(
                        "shuffle",
                        ShuffleOps.Shuffle.class,
                        (op, out) -> shuffling(out, op),
                        in -> new ShuffleOps.Shuffle(seed(in), epoch(in))),
                OpForm.of(
                        "shuffleWithin",
                        ShuffleOps.ShuffleWithin.class,
                        (op, out) -> shuffling(out, op).with("rows", op.rows()),
                        in -> new ShuffleOps.ShuffleWithin(in.atLeast("rows", 1), seed(in), epoch(in))),
                OpForm.of(
                        "keepForEpochs",
                        ShuffleOps.KeepForEpochs.class,
                        (op, out) -> out,
                        in -> new ShuffleOps.KeepForEpochs()),
                OpForm.of(
                        "repeat",
                        ShuffleOps.Repeat.class,
                        (op, out) -> out.with("epochs", op.epochs()),
                        in -> new ShuffleOps.Repeat(in.atLeast("epochs", 1))));
    }

    private static Description shuffling(Description out, ShuffleOps.Shuffling op) {
        return out.with("seed", op.seed()).with("epoch", op.epoch(), 0);
    }

    private static int epoch(Fields in) {
        return in.has("epoch") ? in.atLeast("epoch", 0) : 0;
    }

    static List<OpForm<?>> splits() {
        return List.of(
                OpForm.of(
                        "split",
                        SplitOps.Share.class,
                        (op, out) -> out.with("index", op.index()).with("shares", op.of()),
                        PositionalForms::share),
                OpForm.of(
                        "sample",
                        SplitOps.Sample.class,
                        (op, out) -> out.with("fraction", op.fraction()).with("seed", op.seed()),
                        in -> new SplitOps.Sample(fraction(in), seed(in))),
                OpForm.of(
                        "holdoutByCount",
                        SplitOps.ByCount.class,
                        (op, out) -> side(out, op.side()).with("keys", op.keys(), List.of()),
                        in -> new SplitOps.ByCount(side(in), in.list("keys", String.class))),
                OpForm.of(
                        "holdoutByPosition",
                        SplitOps.ByPosition.class,
                        (op, out) -> side(out, op.side()),
                        in -> new SplitOps.ByPosition(side(in))),
                OpForm.of(
                        "holdoutByKey",
                        SplitOps.ByKey.class,
                        (op, out) -> side(out, op.side()).with("keys", op.keys()),
                        in -> new SplitOps.ByKey(side(in), in.atLeastOne("keys", String.class))));
    }

    private static SplitOps.Share share(Fields in) {
        int index = in.atLeast("index", 0);
        return new SplitOps.Share(index, in.atLeast("shares", Math.incrementExact(index)));
    }

    private static Description side(Description out, SplitOps.Side side) {
        return out.with("fraction", side.fraction()).with("seed", side.seed()).flag("test", side.isTest());
    }

    private static SplitOps.Side side(Fields in) {
        return new SplitOps.Side(fraction(in), seed(in), in.flag("test"));
    }

    private static double fraction(Fields in) {
        return in.get("fraction", Double.class);
    }

    private static long seed(Fields in) {
        return in.get("seed", Long.class);
    }
}
