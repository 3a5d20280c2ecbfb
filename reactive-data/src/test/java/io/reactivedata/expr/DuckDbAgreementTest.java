package io.reactivedata.expr;

import static io.reactivedata.expr.Expressions.avg;
import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.min;
import static io.reactivedata.expr.Expressions.sum;
import static io.reactivedata.expr.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Terms.Term;
import io.reactivedata.expr.internal.GlobalAggregation;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbAgreementTest {
    private static final int ROWS = 150;

    private static Block block;
    private static Connection duckDb;

    @BeforeAll
    static void fillTable() throws SQLException {
        block = Samples.flatBlock(new Random(1), ROWS);
        Schema schema = block.schema();
        String rows = IntStream.range(0, ROWS)
                .mapToObj(row -> IntStream.range(0, schema.size())
                        .mapToObj(i -> Terms.sql(block.row(row).get(i), schema.type(i)))
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("set threads = 1");
            statement.execute(
                    "create table t as from (values " + rows + ") v(" + String.join(", ", schema.names()) + ")");
            statement.execute("pragma disable_optimizer");
        }
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    @Test
    void randomExpressionsAgreeInEveryEncoding() throws SQLException {
        int compared = 0;
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            Term term = new Terms(random).any(random.nextInt(4));
            BoundExpr bound = term.expr().bind(Samples.SCHEMA);
            DataType type = bound.field().type();
            List<Object> actual;
            List<Object> expected;
            try {
                actual = Samples.evaluate(term.expr(), block);
                expected = query(term.sql(), type);
            } catch (ValueException e) {
                assertThat(bound.canFail()).as(e.getMessage()).isTrue();
                assertThat(e).hasMessageContaining("overflows long");
                continue;
            } catch (SQLException e) {
                // DuckDB keeps some products in 18 digits, where ours grow.
                assertThat(e.getMessage()).as(term.sql()).containsAnyOf("Overflow", "out of range");
                continue;
            }
            String description = "seed " + seed + ": " + term.expr();
            assertThat(normalized(actual)).as(description).isEqualTo(normalized(expected));
            assertThat(bound.field().nullable() || !actual.contains(null))
                    .as(description)
                    .isTrue();
            checkEncodings(random, term.expr(), actual, description);
            compared++;
        }
        assertThat(compared).isGreaterThan(950);
    }

    private static void checkEncodings(Random random, Expr expr, List<Object> expected, String description) {
        Block encoded = Samples.reencoded(random, block);
        int row = random.nextInt(ROWS);
        assertThat(Samples.evaluate(expr, encoded)).as(description).isEqualTo(expected);
        assertThat(Samples.evaluate(expr, encoded.slice(row, 0)))
                .as(description)
                .isEmpty();
        assertThat(Samples.evaluate(expr, Samples.repeated(block, row, 3)))
                .as(description)
                .isEqualTo(Collections.nCopies(3, expected.get(row)));
        BoundExpr bound = expr.bind(Samples.SCHEMA);
        if (bound.field().type().equals(DataType.BOOLEAN)) {
            int[] matching = IntStream.range(0, ROWS)
                    .filter(i -> Objects.equals(expected.get(i), true))
                    .toArray();
            assertThat(bound.matchingRows(encoded)).as(description).isEqualTo(matching);
            assertThat(bound.filter(block).rowCount()).as(description).isEqualTo(matching.length);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"b", "i", "l", "f", "d", "m", "w", "s", "dt", "ts"})
    void aggregatesAgreeHoweverTheRowsAreSplit(String name) throws SQLException {
        Map<Expr, String> cases = new LinkedHashMap<>(Map.of(
                count(), "count(*)",
                count(name), "count($)",
                min(name), "min($)",
                max(name), "max($)"));
        if (Samples.SCHEMA.field(name).type().isNumeric()) {
            Expr finite = when(col(name).abs().lt(1e30), col(name));
            cases.put(sum(name), "sum($)");
            cases.put(avg(finite), "avg(case when abs($) < 1e30 then $ end)");
            cases.put(sum(finite).div(count()), "sum(case when abs($) < 1e30 then $ end)::double / count(*)");
        }
        List<Expr> exprs = List.copyOf(cases.keySet());
        GlobalAggregation aggregation = GlobalAggregation.bind(exprs, Samples.SCHEMA);
        Random random = new Random(2);
        Block encoded = Samples.reencoded(random, block);
        Block partial = aggregation.partial(Block.empty(Samples.SCHEMA));
        int first = 0;
        while (first < ROWS) {
            int size = Math.min(ROWS - first, random.nextInt(60));
            partial = aggregation.merge(partial, aggregation.partial(encoded.slice(first, size)));
            first += size;
        }
        Row result = aggregation.finish(partial).row(0);
        for (int i = 0; i < exprs.size(); i++) {
            String sql = cases.get(exprs.get(i)).replace("$", name);
            assertThat(normalized(Collections.singletonList(result.get(i))))
                    .as(sql)
                    .isEqualTo(normalized(query(sql, aggregation.schema().type(i))));
        }
    }

    private static List<Object> query(String sql, DataType type) throws SQLException {
        List<Object> values = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery("select (" + sql + ")::varchar from t")) {
            while (rows.next()) {
                String text = rows.getString(1);
                values.add(text == null ? null : parse(text, type));
            }
        }
        return values;
    }

    private static Object parse(String text, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INT, LONG, DECIMAL -> new BigDecimal(text);
            case FLOAT, DOUBLE -> Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN"));
            case DATE, TIMESTAMP -> LocalDateTime.parse(text.contains(" ") ? text.replace(' ', 'T') : text + "T00:00");
            default -> text;
        };
    }

    /** Lets equal values of different types be equal, and doubles differ in their last digits. */
    private static List<Object> normalized(List<Object> values) {
        return values.stream().map(DuckDbAgreementTest::normalized).toList();
    }

    private static Object normalized(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return String.format(Locale.ROOT, "%.11e", ((Number) value).doubleValue() + 0.0);
        } else if (value instanceof Number number) {
            return new BigDecimal(number.toString()).stripTrailingZeros();
        }
        return value instanceof LocalDate date ? date.atStartOfDay() : value;
    }
}
