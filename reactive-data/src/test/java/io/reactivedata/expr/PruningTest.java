package io.reactivedata.expr;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.min;
import static io.reactivedata.expr.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.internal.BoundAggregates;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PruningTest {
    private static final Expr X = col("x");

    @Test
    void neverSkipsRowsThatMatch() {
        int skipped = 0;
        for (int seed = 0; seed < 4000; seed++) {
            Random random = new Random(seed);
            Expr filter = new Terms(random).condition(random.nextInt(3)).expr();
            Block block = Samples.flatBlock(random, 1 + random.nextInt(3));
            Block matching;
            try {
                matching = filter.bind(Samples.SCHEMA).filter(block);
            } catch (ValueException e) {
                continue;
            }
            if (!Pruning.mightMatch(filter, name -> rangeOf(block, name))) {
                assertThat(matching.rowCount()).as("seed %d: %s", seed, filter).isZero();
                skipped++;
            }
            for (SchemaField field : Samples.SCHEMA.fields()) {
                Pruning.requiredValues(filter, field)
                        .ifPresent(required -> assertThat(Samples.values(matching.column(field.name()), field.type()))
                                .as("%s", filter)
                                .allMatch(required::contains));
            }
        }
        assertThat(skipped).isGreaterThan(500);
    }

    private static ColumnRange rangeOf(Block block, String name) {
        Expr value = col(name);
        Expr isNaN = block.schema().field(name).type().isNumeric() ? value.isNaN() : lit(false);
        Expr bounded = when(isNaN.not(), value);
        BoundAggregates stats =
                BoundAggregates.bind(List.of(min(bounded), max(bounded), count(value), count(bounded)), block.schema());
        Row row = stats.finish(stats.partial(block)).row(0);
        long values = (Long) row.get(2);
        return new ColumnRange(
                row.get(0), row.get(1), values < block.rowCount(), values > 0, (Long) row.get(3) < values);
    }

    @Test
    void skipsWhatTheBoundsRuleOut() {
        ColumnRange range = ColumnRange.between(10L, 20L, false);
        assertThat(List.of(
                        X.lt(10),
                        X.gt(20.0),
                        X.eq(21),
                        X.in(1, 30),
                        X.isNull(),
                        X.ge(10).not(),
                        lit(5).gt(X)))
                .noneMatch(filter -> Pruning.mightMatch(filter, name -> range));
        assertThat(List.of(
                        X.le(10), X.gt(19.5), X.in(1, 15), X.ne(10), X.plus(1).eq(0)))
                .allMatch(filter -> Pruning.mightMatch(filter, name -> range));
        assertThat(Pruning.mightMatch(X.eq(1), name -> ColumnRange.ALL_NULL)).isFalse();
        assertThat(Pruning.mightMatch(X.eq(1), name -> ColumnRange.UNKNOWN)).isTrue();
        assertThat(Pruning.mightMatch(X.startsWith("c"), name -> ColumnRange.between("a", "bz", true)))
                .isFalse();
    }

    @Test
    void aPossibleNaNIsAboveTheMaximum() {
        ColumnRange range = ColumnRange.between(1.0, 2.0, false);
        assertThat(Pruning.mightMatch(X.gt(5), name -> range)).isTrue();
        assertThat(Pruning.mightMatch(X.eq(Double.NaN), name -> range)).isTrue();
        assertThat(Pruning.mightMatch(X.eq(5), name -> range)).isFalse();
    }

    @Test
    void evaluatesAnyFunctionOfAPartition() {
        ColumnRange day = ColumnRange.only(LocalDate.of(2024, 5, 1));
        assertThat(Pruning.mightMatch(X.year().eq(2023), name -> day)).isFalse();
        assertThat(Pruning.mightMatch(X.year().eq(2024), name -> day)).isTrue();
    }

    @Test
    void requiredValuesHaveTheTypeOfTheColumn() {
        SchemaField column = SchemaField.of("x", DataType.LONG);
        assertThat(Pruning.requiredValues(X.in(1, 2.5).or(X.eq(3)).and(col("y").gt(0)), column))
                .contains(List.of(1L, 3L));
        assertThat(Pruning.requiredValues(X.eq(1).or(col("y").eq(1)), column)).isEmpty();
    }
}
