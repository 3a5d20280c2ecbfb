package io.reactivedata.internal.bind;

import static io.reactivedata.block.DataType.INT;
import static io.reactivedata.block.DataType.STRING;
import static io.reactivedata.internal.bind.Bindings.block;
import static io.reactivedata.internal.bind.Bindings.open;
import static io.reactivedata.internal.bind.Bindings.read;
import static io.reactivedata.internal.bind.Bindings.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.record.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class BadValueTest {
    private record Count(int n) {}

    @Test
    void aNullFailsOnlyItsOwnRowOfPrimitives() {
        IntFunction<Count> rows = open(Count.class, block("n", INT, 1, null, 3));

        assertBad(() -> rows.apply(1), "null in column 'n'", "Count.n (int)", "Use a boxed type");
        assertThat(rows.apply(2)).isEqualTo(new Count(3));
    }

    @Test
    void aNestedColumnIsNamedByItsPath() {
        record Outer(Count inner) {}
        Schema inner = Schema.of("n", INT);

        assertBad(
                () -> read(Outer.class, block("inner", DataType.struct(inner), Row.of(inner, (Object) null))),
                "column 'inner.n'");
    }

    @Test
    void anUnknownConstantFailsOnlyTheRowsThatUseIt() {
        record Shift(DayOfWeek day) {}
        Column days = new DictionaryColumn(IntColumn.of(1, 0), Column.of(STRING, List.of("Funday", "MONDAY")));
        IntFunction<Shift> rows = open(Shift.class, block("day", STRING, days));

        assertBad(() -> rows.apply(1), "'Funday' in column 'day'", "MONDAY, TUESDAY");
        assertThat(rows.apply(0)).isEqualTo(new Shift(DayOfWeek.MONDAY));
    }

    @Test
    void aValueThatTheComponentCannotHoldIsNeverCut() {
        record Small(byte n) {}
        record Boxed(Short n) {}
        record Whole(BigInteger n) {}
        @SuppressWarnings("ArrayRecordComponent")
        record Packed(int[] n) {}

        assertBad(() -> read(Small.class, block("n", INT, 128)), "128 in column 'n'");
        assertBad(() -> read(Boxed.class, block("n", INT, -32769)), "-32769 in column 'n'");
        assertBad(() -> read(Whole.class, block("n", DataType.decimal(3, 1), 1.5)), "1.5 in column 'n'");
        assertBad(
                () -> read(Packed.class, block("n", DataType.list(INT), Arrays.asList(1, null))), "null in column 'n'");
    }

    @Test
    void aConstructorThatThrowsIsQuotedWithTheRow() {
        record Positive(int n) {
            Positive {
                if (n <= 0) {
                    throw new IllegalArgumentException("not positive");
                }
            }
        }

        assertThat(read(Positive.class, block("n", INT, 1))).containsExactly(new Positive(1));
        assertThatThrownBy(() -> read(Positive.class, block("n", INT, 1, -2)))
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("{n=-2}", "Positive", "not positive")
                .hasCauseInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aStreamOfScalarsHoldsNoNull() {
        assertBad(() -> read(Integer.class, block("n", INT, 1, null)), "a stream holds no nulls");
        assertBad(() -> Binding.of(Integer.class).writer(1).add(null), "Cannot store null");
    }

    @Test
    void aValueThatTheColumnCannotHoldNamesTheRemedy() {
        record Term(Instant until) {}
        record Share(BigDecimal part) {}
        record Note(String text) {}

        assertBad(
                () -> write(Term.class, List.of(new Term(Instant.parse("9999-12-31T00:00:00Z")))),
                "9999-12-31T00:00:00Z",
                "column 'until'",
                "@Resolution(MICROS)");
        assertBad(
                () -> write(Share.class, List.of(new Share(new BigDecimal("1e-19")))),
                "1E-19",
                "column 'part'",
                "@Decimal");
        assertBad(() -> write(LocalDate.class, List.of(LocalDate.MAX)), "+999999999-12-31", "column 'value'");
        assertBad(() -> write(Note.class, List.of(new Note("a\uD83D"))), "surrogate", "column 'text'");
    }

    @Test
    void aFailedAddLeavesNoPartOfItsRow() {
        record Item(
                String name,
                @Decimal(precision = 3, scale = 1) BigDecimal price) {}
        record Order(long id, String note, List<Item> items, Map<String, Integer> tags) {}
        Item good = new Item("good", new BigDecimal("1.5"));
        Order first = new Order(1, "first", List.of(good), Map.of("a", 1));
        Order last = new Order(4, "last", List.of(good, good), Map.of("b", 2));
        RowWriter<Order> writer = Binding.of(Order.class).writer(1);

        writer.add(first);
        assertBad(
                () -> writer.add(
                        new Order(2, null, Arrays.asList(null, good, new Item("bad", new BigDecimal("1.55"))), null)),
                "1.55",
                "column 'items.price'");
        assertBad(() -> writer.add(new Order(3, "x", null, Collections.singletonMap(null, 1))), "a key is null");
        writer.add(last);

        assertThat(writer.size()).isEqualTo(2);
        assertThat(read(Order.class, writer.build())).containsExactly(first, last);
    }

    @Test
    void anUntypedRowMustFitItsSchema() {
        Schema schema = Schema.of("a", STRING).and("b", INT);
        RowWriter<Row> writer = Binding.rows(schema).writer(1);

        assertBad(() -> writer.add(Row.of(schema, "x", 1.5)), "1.5", "column 'b'");
        assertBad(() -> writer.add(Row.of(schema.and("c", INT), "x", 1, 2)), "[a, b, c]");
        writer.add(Row.of(schema, "y", 2));

        assertThat(writer.build().row(0)).isEqualTo(Row.of(schema, "y", 2));
    }

    private static void assertBad(ThrowingCallable action, String... words) {
        assertThatThrownBy(action).isInstanceOf(ValueException.class).hasMessageContainingAll(words);
    }
}
