package io.reactivedata.expr;

import static io.reactivedata.expr.Expressions.avg;
import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.min;
import static io.reactivedata.expr.Expressions.sum;
import static io.reactivedata.expr.Expressions.when;
import static io.reactivedata.expr.Samples.column;
import static io.reactivedata.expr.Samples.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.TickUnit;
import io.reactivedata.block.Validity;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.internal.BoundAggregates;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExprTest {
    private static final Expr X = col("x");

    @Test
    void readsLikeSql() {
        assertThat(X.plus(1)
                        .times(col("y").minus(X.minus(2)))
                        .ge(0.5)
                        .and(X.isNull().or(X.in("it's", "b")).not()))
                .hasToString("(x + 1) * (y - (x - 2)) >= 0.5 and not (x is null or x in ('it''s', 'b'))");
        assertThat(when(X.field("a").gt(1), X.upper()).otherwise(X.cast(DataType.STRING)))
                .hasToString("case when x.a > 1 then upper(x) else cast(x as string) end");
        assertThat(sum("a").div(count()).name()).isEqualTo("sum(a) / count()");
        assertThat(X.plus(1).as("y").as("z").name()).isEqualTo("z");
    }

    @Test
    void survivesSerializationAsAnEqualValue() throws Exception {
        Expr expr = new Terms(new Random(3)).condition(4).expr().or(X.eq(new byte[] {1}));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(expr);
        }
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(expr)
                .hasSameHashCodeAs(expr);
    }

    @Test
    void showsThePlannerItsParts() {
        Expr filter = X.gt(0).and(col("y").between(1, X));
        assertThat(filter.columns()).containsExactly("x", "y");
        assertThat(filter.conjuncts()).containsExactly(X.gt(0), col("y").ge(1), col("y").le(X));
        assertThat(filter.substitute(name -> col(name).abs()))
                .hasToString("abs(x) > 0 and abs(y) >= 1 and abs(y) <= abs(x)");
        assertThat(filter.hasAggregate()).isFalse();
        assertThat(sum(X).plus(1).hasAggregate()).isTrue();
    }

    @Test
    void aWrongColumnOrTypeFailsWhenBound() {
        Schema schema = Schema.of("price", DataType.INT).and("day", DataType.DATE);
        Map.of(
                        col("prize").gt(1), "'price'",
                        col("price").eq("1"), "int cannot be compared with string",
                        col("price").upper(), "it needs string, but price is int",
                        col("price").and(lit(true)), "Cannot use price as a condition",
                        col("day").lt("soon"), "'soon' is not a date",
                        col("day").cast(DataType.INT), "no conversion from date to int",
                        col("day").coalesce(0), "no common type",
                        col("day").plus(1, ChronoUnit.HOURS), "a date has no HOURS",
                        col("day").field("x"), "not a struct",
                        sum("price"), "aggregate")
                .forEach((expr, message) -> assertThatThrownBy(() -> expr.bind(schema))
                        .isInstanceOf(SchemaException.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(() -> X.eq(null)).hasMessageContaining("isNull()");
    }

    @Test
    void overflowIsAnErrorThatNamesTheValue() {
        assertThatThrownBy(() -> evaluate(X.plus(1), column(DataType.INT, Integer.MAX_VALUE)))
                .hasMessage("Cannot compute x + 1: 2147483648 is out of the range of int");
        Block least = column(DataType.LONG, Long.MIN_VALUE);
        for (Expr expr : List.of(X.minus(1), X.times(2), X.negate(), X.abs(), X.div(0), X.mod(0), X.round(-1))) {
            assertThatThrownBy(() -> evaluate(expr, least)).as("%s", expr).isInstanceOf(ValueException.class);
            assertThat(expr.bind(least.schema()).canFail()).isTrue();
        }
        assertThatThrownBy(() -> evaluate(X.times(X), column(DataType.decimal(38, 0), BigDecimal.TEN.pow(20))))
                .hasMessageContaining("overflows decimal(38,0)");
    }

    @Test
    void decimalsGrowBeyondALong() {
        BigDecimal most = new BigDecimal("9999999999999999.99");
        assertThat(evaluate(X.times(X).minus(X), column(DataType.decimal(18, 2), most, null)))
                .containsExactly(most.multiply(most).subtract(most), null);
    }

    @Test
    void comparisonsAreExactAndCannotFail() {
        Block longs = column(DataType.LONG, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE);
        assertThat(evaluate(X.gt(0x1p53), longs)).containsExactly(true, true, false);
        assertThat(evaluate(X.lt(0x1p63), longs)).containsExactly(true, true, true);
        assertThat(evaluate(X.lt(Long.MIN_VALUE).or(X.gt(Long.MAX_VALUE)), longs))
                .containsOnly(false);
        assertThat(evaluate(X.eq(0.1), column(DataType.decimal(3, 2), new BigDecimal("0.10"))))
                .containsExactly(true);
        Block farOff = column(DataType.timestamp(TickUnit.MILLIS), LocalDateTime.of(9999, 1, 1, 0, 0));
        assertThat(evaluate(X.gt("2024-01-01 00:00:00.000000001"), farOff)).containsExactly(true);
        assertThat(X.gt(0.5).and(X.mod(2).eq(X.div(2))).bind(longs.schema()).canFail())
                .isFalse();
    }

    @Test
    void aGuardHidesTheRowsThatItExcludes() {
        Block block = column(DataType.INT, 0, 5, null);
        Expr risky = lit(10).div(X);
        assertThat(evaluate(when(X.ne(0), risky).otherwise(-1), block)).containsExactly(-1.0, 2.0, -1.0);
        assertThat(evaluate(X.ne(0).and(risky.gt(1)), block)).containsExactly(false, true, null);
        assertThat(evaluate(X.eq(0).or(risky.gt(9)), block)).containsExactly(true, false, null);
        assertThat(evaluate(when(X.eq(0), 7).coalesce(risky), block)).containsExactly(7.0, 2.0, null);
        assertThat(evaluate(when(X.gt(9), lit(1).div(0)), block)).containsOnlyNulls();
    }

    @Test
    void neitherNullSlotsNorUnusedEntriesFail() {
        Column hidden = IntColumn.of(Integer.MAX_VALUE, 1).masked(Validity.of(new long[] {2}));
        assertThat(evaluate(X.plus(1), Block.of(Schema.of("x", DataType.INT), 2, List.of(hidden))))
                .containsExactly(null, 2);
        Column unused = new DictionaryColumn(IntColumn.of(1, 1, 1), Column.of(DataType.STRING, List.of("n/a", "4")));
        assertThat(evaluate(X.cast(DataType.INT), Block.of(Schema.of("x", DataType.STRING), 3, List.of(unused))))
                .containsExactly(4, 4, 4);
    }

    @Test
    void longChainsDoNotOverflowTheStack() {
        Expr any = X.eq(0);
        Expr all = X.ne(0);
        for (int i = 1; i < 10_000; i++) {
            any = any.or(X.eq(i));
            all = X.ne(i).and(all);
        }
        Block block = column(DataType.INT, 9_999, 10_000);
        assertThat(evaluate(any.substitute(Expressions::col), block)).containsExactly(true, false);
        assertThat(all.bind(block.schema()).matchingRows(block)).containsExactly(1);
        assertThat(Pruning.mightMatch(any, name -> ColumnRange.between(-9, -1, false)))
                .isFalse();
    }

    @Test
    void nestedCallsEvaluateEachArgumentOnce() {
        Expr nested = X;
        for (int i = 0; i < 200; i++) {
            nested = nested.abs().greatest(X.plus(i));
        }
        assertThat(nested.hasAggregate()).isFalse();
        assertThat(evaluate(nested.substitute(Expressions::col), column(DataType.INT, -500, 1, null)))
                .containsExactly(500, 200, null);
    }

    @Test
    void aFieldOfANullStructIsNull() {
        Column structs = new StructColumn(List.of(IntColumn.of(1, 2)), 2, Validity.of(new long[] {1}));
        Block block = Block.of(Schema.of("x", DataType.struct(Schema.of("a", DataType.INT))), 2, List.of(structs));
        assertThat(evaluate(X.field("a"), block)).containsExactly(1, null);
    }

    @Test
    void onlyAnUnchangedColumnKeepsItsHints() {
        SchemaField field = new SchemaField("x", DataType.INT, false, Map.of("bits", "8"));
        assertThat(X.as("y").bind(Schema.of(field)).field()).isEqualTo(field.withName("y"));
        assertThat(X.plus(1).bind(Schema.of(field)).field().hints()).isEmpty();
    }

    @Test
    void aColumnOfNullsFitsAnyFunction() {
        Block nulls = column(DataType.NULL, null, null);
        for (Expr expr :
                List.of(X.plus(1), X.upper(), X.year(), X.eq("a"), X.in(1, 2), X.not(), X.least(X), X.field("a"))) {
            assertThat(evaluate(expr, nulls)).as("%s", expr).containsExactly(null, null);
        }
    }

    @Test
    void textFunctionsCountCodePoints() {
        Block block = column(DataType.STRING, "\té,b12,", null);
        assertThat(evaluate(X.trimStart().split(","), block)).containsExactly(List.of("é", "b12", ""), null);
        assertThat(evaluate(X.split("").length(), block)).containsExactly(7, null);
        assertThat(evaluate(X.substring(-3), block)).containsExactly("12,", null);
        assertThat(evaluate(X.extractRegex("b(\\d+)", 1), block)).containsExactly("12", null);
        assertThat(evaluate(X.replaceRegex("(\\d)", "<$1>"), block)).containsExactly("\té,b<1><2>,", null);
        assertThat(evaluate(X.containsRegex("^b"), block)).containsExactly(false, null);
    }

    @Test
    void datesAreParsedStrictlyAndShownInAnyZone() {
        assertThat(evaluate(X.parseDate("d MMM yyyy"), column(DataType.STRING, "9 APR 2024")))
                .containsExactly(LocalDate.of(2024, 4, 9));
        assertThatThrownBy(() -> evaluate(X.parseDate("dd/MM/yyyy"), column(DataType.STRING, "30/02/2024")))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("30/02/2024");
        Block noon = column(DataType.instant(TickUnit.MILLIS), Instant.parse("2024-07-01T12:00:00Z"));
        assertThat(evaluate(X.inZone(ZoneId.of("Europe/Paris")).format("EEE HH:mm"), noon))
                .containsExactly("Mon 14:00");
        assertThat(evaluate(X.until(Instant.parse("2024-07-03T11:00:00Z"), ChronoUnit.DAYS), noon))
                .containsExactly(1L);
    }

    @Test
    void onlyTheTotalOfASumCanOverflow() {
        assertThat(aggregate(sum(X), column(DataType.LONG, Long.MAX_VALUE, 5L, -6L)))
                .isEqualTo(Long.MAX_VALUE - 1);
        assertThat(aggregate(avg(X), column(DataType.LONG, Long.MAX_VALUE, Long.MAX_VALUE)))
                .isEqualTo(0x1p63);
        assertThatThrownBy(() -> aggregate(sum(X), column(DataType.LONG, Long.MAX_VALUE, 1L)))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("sum(x)")
                .hasMessageContaining("9223372036854775808");
    }

    @Test
    void aggregatesOfNothingAreNullButForCounts() {
        Block empty = column(DataType.INT);
        assertThat(aggregate(count(), empty)).isEqualTo(0L);
        assertThat(Stream.of(sum(X), avg(X), min(X), sum(X).div(count())).map(expr -> aggregate(expr, empty)))
                .containsOnlyNulls();
        assertThatThrownBy(() -> aggregate(sum(X).plus(X), empty)).hasMessageContaining("outside an aggregate");
        assertThatThrownBy(() -> aggregate(sum(max(X)), empty)).isInstanceOf(SchemaException.class);
    }

    private static Object aggregate(Expr expr, Block block) {
        BoundAggregates aggregation = BoundAggregates.bind(List.of(expr), block.schema());
        return aggregation.finish(aggregation.partial(block)).row(0).get(0);
    }
}
