package io.reactivedata.expr;

import static io.reactivedata.expr.Expressions.avg;
import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.min;
import static io.reactivedata.expr.Expressions.sum;
import static io.reactivedata.expr.Expressions.when;
import static io.reactivedata.testing.DuckDb.normalized;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Terms.Term;
import io.reactivedata.expr.internal.BoundAggregates;
import io.reactivedata.testing.DuckDb;
import java.sql.SQLException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbAgreementTest {
    private static final int ROWS = 150;

    private static Block block;
    private static DuckDb duckDb;

    @BeforeAll
    static void fillTable() throws SQLException {
        block = Samples.flatBlock(new Random(1), ROWS);
        duckDb = new DuckDb();
        duckDb.create("t", block);
        duckDb.execute("pragma disable_optimizer");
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
        BoundAggregates aggregation = BoundAggregates.bind(exprs, Samples.SCHEMA);
        Random random = new Random(2);
        Block encoded = Samples.reencoded(random, block);
        Block partial = aggregation.partial(Block.empty(Samples.SCHEMA));
        int first = 0;
        while (first < ROWS) {
            int size = Math.min(ROWS - first, random.nextInt(60));
            partial = aggregation.merge(List.of(partial, aggregation.partial(encoded.slice(first, size))));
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
        return duckDb.rows("select " + sql + " from t", Schema.of("value", type)).stream()
                .map(row -> row.get(0))
                .toList();
    }
}
