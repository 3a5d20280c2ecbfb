package io.reactivedata.expr;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class DateErrorsTest {
    private static final Expr X = col("x");

    private static Object valueOf(Expr expr, Object x) {
        Schema schema = Schema.of("x", Literal.of(x).type());
        BoundExpr bound = expr.bind(schema);
        return bound.evaluate(Block.ofRows(schema, List.of(Row.of(schema, x))))
                .value(bound.field().type(), 0);
    }

    @Test
    void aPatternWithoutATimeOfDayIsNamedAsTheCause() {
        assertThatThrownBy(() -> valueOf(X.parseTimestamp("yyyy-MM-dd hh:mm"), "2024-04-09 10:30"))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("no time of day");
        assertThat(valueOf(X.parseTimestamp("yyyy-MM-dd HH:mmXXX"), "2024-04-09 10:30+02:00"))
                .isEqualTo(LocalDateTime.of(2024, 4, 9, 8, 30));
    }

    @Test
    void aRowsLineBreakStaysOutOfTheMessage() {
        assertThatThrownBy(() -> valueOf(X.parseDate("yyyy-MM-dd"), "a\nb"))
                .isInstanceOf(ValueException.class)
                .hasMessageNotContaining("a\nb");
    }

    @Test
    void aTimestampOutOfRangeIsNotCalledMalformed() {
        LocalDateTime some = LocalDateTime.of(2024, 4, 9, 8, 30);

        assertThatThrownBy(() -> valueOf(X.le("9999-12-31T23:59:59.999999999"), some))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("out of range");
        assertThatThrownBy(() -> valueOf(X.le("tomorrow"), some)).hasMessageContaining("is not a date");
    }

    @Test
    void aStoredZoneThatThisJvmLacksIsRefusedWhenBound() {
        assertThatThrownBy(() -> valueOf(new Call("inZone", List.of(X, lit("Mars/Olympus"))), Instant.EPOCH))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("no such time zone");
    }
}
