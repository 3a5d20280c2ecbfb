package io.reactivedata.internal.bind;

import static io.reactivedata.block.DataType.DATE;
import static io.reactivedata.block.DataType.DOUBLE;
import static io.reactivedata.block.DataType.INT;
import static io.reactivedata.block.DataType.LONG;
import static io.reactivedata.block.DataType.STRING;
import static io.reactivedata.block.DataType.decimal;
import static io.reactivedata.block.DataType.instant;
import static io.reactivedata.block.DataType.list;
import static io.reactivedata.block.DataType.struct;
import static io.reactivedata.block.DataType.timestamp;
import static io.reactivedata.block.TickUnit.MICROS;
import static io.reactivedata.block.TickUnit.MILLIS;
import static io.reactivedata.block.TickUnit.NANOS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import io.reactivedata.internal.bind.Binding.Match;
import io.reactivedata.record.ColumnName;
import io.reactivedata.record.Decimal;
import io.reactivedata.record.Resolution;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MatchTest {
    private record Trip(
            long tripId, @ColumnName("distance (km)") double km) {}

    private record Payment(BigDecimal amount, Instant at) {}

    @Test
    void namesMatchIgnoringCaseSpacesAndUnderscores() {
        Schema input = Schema.of("other", STRING).and("Distance_(KM)", INT).and("TRIP ID", INT);

        assertThat(Binding.of(Trip.class).match(input))
                .containsExactly(
                        new Match("TRIP ID", SchemaField.of("tripId", LONG)),
                        new Match("Distance_(KM)", SchemaField.of("distance (km)", DOUBLE)));
    }

    @Test
    void anExactNameWins() {
        Schema input = Schema.of("trip_id", LONG).and("tripId", LONG).and("distance (km)", DOUBLE);

        assertThat(Binding.of(Trip.class).match(input).get(0).column()).isEqualTo("tripId");
    }

    @Test
    void twoLooseMatchesAreRefused() {
        assertRefused(Trip.class, Schema.of("trip_id", LONG).and("TripID", LONG), "Trip.tripId", "[trip_id, TripID]");
    }

    @Test
    void aMissingColumnOffersTheNearestName() {
        assertRefused(Trip.class, Schema.of("tripIds", LONG), "Did you mean 'tripIds'?", "Trip.tripId");
    }

    @Test
    void aColumnOfAnotherKindIsRefused() {
        assertRefused(Trip.class, Schema.of("trip_id", DATE), "'trip_id'", "Trip.tripId (long)", "it is date");
    }

    @Test
    void aScalarTakesALoneColumnOfAnyName() {
        assertThat(Binding.of(Long.class).match(Schema.of("id", INT)))
                .containsExactly(new Match("id", SchemaField.of("value", LONG)));
        assertRefused(Long.class, Schema.of("a", LONG).and("b", LONG), "[a, b]", "Select one column");
    }

    @Test
    void decimalsAndTimesKeepTheDigitsAndUnitOfTheirColumnAtAnyDepth() {
        record Account(List<Payment> payments) {}
        Schema stored = Schema.of("AT", instant(MICROS)).and("note", STRING).and("amount", decimal(40, 30));
        Schema wanted = Schema.of("amount", decimal(40, 30)).and("at", instant(MICROS));
        Payment payment = new Payment(new BigDecimal("1e-30"), Instant.parse("9999-12-31T00:00:00Z"));
        Block converted = Bindings.block(
                "payments", list(struct(wanted)), List.of(Row.of(wanted, payment.amount(), payment.at())));

        assertThat(typesFor(Account.class, Schema.of("payments", list(struct(stored)))))
                .containsExactly(list(struct(wanted)));
        assertThat(Bindings.read(Account.class, converted)).containsExactly(new Account(List.of(payment)));
    }

    @Test
    void annotationsOverrideTheColumn() {
        record Exact(
                @Decimal(precision = 9, scale = 2) BigDecimal amount,
                @Resolution(MILLIS) Instant at) {}

        assertThat(typesFor(Exact.class, Binding.of(Payment.class).schema()))
                .containsExactly(decimal(9, 2), instant(MILLIS));
    }

    @Test
    void widenedColumnsHoldEveryValueOfTheirSource() {
        record Widened(BigDecimal amount, LocalDateTime until, String unknown) {}

        assertThat(typesFor(
                        Widened.class,
                        Schema.of("amount", LONG).and("until", DATE).and("unknown", DataType.NULL)))
                .containsExactly(decimal(19, 0), timestamp(MICROS), STRING);
    }

    @Test
    void onlyPrimitivesAreDeclaredFreeOfNulls() {
        record Mixed(int count, BigDecimal amount, Optional<Instant> at) {}

        assertThat(Binding.of(Mixed.class).schema().fields())
                .containsExactly(
                        SchemaField.of("count", INT).withNullable(false),
                        SchemaField.of("amount", decimal(38, 18)),
                        SchemaField.of("at", instant(NANOS)));
    }

    @Test
    void textTakesItsTypesFromTheRecord() {
        assertThat(Binding.of(Trip.class).typeFor("TRIP_ID")).contains(LONG);
        assertThat(Binding.of(Trip.class).typeFor("other")).isEmpty();
        assertThat(Binding.of(String.class).typeFor("anything")).contains(STRING);
    }

    @Test
    void whatCannotBindSaysWhy() {
        record Timed(List<Duration> laps) {}
        record Node(Optional<Node> next) {}
        record Twice(int a, @ColumnName("a") int b) {}
        record Misplaced(@Decimal(precision = 5) double price) {}
        record Impossible(@Decimal(precision = 2, scale = 3) BigDecimal price) {}
        record Generic<V>(V content) {}
        record Initial(char letter) {}

        assertCannotBind(Timed.class, "Timed.laps (Duration): no column type holds it");
        assertCannotBind(Node.class, "Node.next (Node): the record contains itself");
        assertCannotBind(Twice.class, "another component has the column name 'a'");
        assertCannotBind(Misplaced.class, "@Decimal is only for");
        assertCannotBind(Impossible.class, "Impossible.price (BigDecimal): its @Decimal is not valid");
        assertCannotBind(Generic.class, "Generic.content (V)");
        assertCannotBind(Initial.class, "Initial.letter (char)");
        assertCannotBind(Thread.class, "Cannot bind Thread");
        assertCannotBind(Row.class, "Pass a Schema");
    }

    private static List<DataType> typesFor(Class<?> type, Schema input) {
        return Binding.of(type).match(input).stream()
                .map(match -> match.field().type())
                .toList();
    }

    private static void assertRefused(Class<?> type, Schema input, String... words) {
        assertThatThrownBy(() -> Binding.of(type).match(input))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll(words);
    }

    private static void assertCannotBind(Class<?> type, String words) {
        assertThatThrownBy(() -> Binding.of(type))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining(words);
    }
}
