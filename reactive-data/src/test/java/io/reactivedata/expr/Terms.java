package io.reactivedata.expr;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.when;
import static io.reactivedata.testing.DuckDb.sql;

import io.reactivedata.block.DataType;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes random expressions over {@link Samples#SCHEMA}, each with its twin in DuckDB's SQL. */
final class Terms {
    record Term(Expr expr, String sql) {
        Term map(UnaryOperator<Expr> function, String template) {
            return new Term(function.apply(expr), "(" + template.replace("$1", sql) + ")");
        }

        Term with(Term other, BinaryOperator<Expr> function, String template) {
            return map(left -> function.apply(left, other.expr), template.replace("$2", other.sql));
        }
    }

    private final Random random;

    Terms(Random random) {
        this.random = random;
    }

    Term any(int depth) {
        return switch (random.nextInt(8)) {
            case 0 -> exact(depth);
            case 1 -> floating(depth);
            case 2 -> text(depth);
            case 3 -> moment(depth);
            default -> condition(depth);
        };
    }

    private Term column(String... names) {
        String name = Samples.pick(random, List.of(names));
        return new Term(col(name), name);
    }

    private Term constant(String... likeColumns) {
        DataType type =
                Samples.SCHEMA.field(Samples.pick(random, List.of(likeColumns))).type();
        Object value = random.nextInt(15) == 0 ? null : Samples.value(random, type);
        return new Term(new Literal(type, value), sql(value, type));
    }

    private Term leaf(String... names) {
        return random.nextInt(3) == 0 ? constant(names) : column(names);
    }

    Term condition(int depth) {
        int d = depth - 1;
        return switch (random.nextInt(depth <= 0 ? 7 : 19)) {
            case 0 -> leaf("b");
            case 1 -> compare(leaf("i", "l", "m", "w"), leaf("i", "l", "m", "w"));
            case 2 -> compare(leaf("f", "d"), leaf("f", "d", "i"));
            case 3 -> compare(leaf("s"), leaf("s"));
            case 4 -> compare(leaf("dt", "ts"), leaf("dt", "ts"));
            case 5, 6 -> againstConstants(Samples.pick(random, Samples.SCHEMA.names()));
            case 7, 8 -> condition(d).with(condition(d), Expr::and, "$1 and $2");
            case 9, 10 -> condition(d).with(condition(d), Expr::or, "$1 or $2");
            case 11 -> condition(d).map(Expr::not, "not $1");
            case 12 -> any(d).map(Expr::isNull, "$1 is null");
            case 13 -> compare(exact(d), exact(d));
            case 14 -> text(d).with(leaf("s"), Expr::contains, "contains($1, $2)");
            case 15 -> text(d).with(leaf("s"), Expr::startsWith, "starts_with($1, $2)");
            case 16 -> text(d).with(leaf("s"), Expr::endsWith, "ends_with($1, $2)");
            case 17 -> like(text(d));
            default -> choice(d, this::condition);
        };
    }

    private Term like(Term text) {
        String pattern = Stream.generate(() -> Samples.pick(random, List.of("%", "%", "_", "a", "é", "\\%")))
                .limit(random.nextInt(5))
                .collect(Collectors.joining());
        return text.map(value -> value.like(pattern), "$1 like '" + pattern + "' escape '\\'");
    }

    private Term againstConstants(String name) {
        Term a = constant(name);
        Term b = random.nextInt(5) == 0 ? column(name) : constant(name);
        return random.nextBoolean()
                ? column(name).map(value -> value.in(a.expr, b.expr), "$1 in (" + a.sql + ", " + b.sql + ")")
                : column(name).map(value -> value.between(a.expr, b.expr), "$1 >= " + a.sql + " and $1 <= " + b.sql);
    }

    private Term compare(Term a, Term b) {
        return switch (random.nextInt(6)) {
            case 0 -> a.with(b, Expr::eq, "$1 = $2");
            case 1 -> a.with(b, Expr::ne, "$1 != $2");
            case 2 -> a.with(b, Expr::lt, "$1 < $2");
            case 3 -> a.with(b, Expr::le, "$1 <= $2");
            case 4 -> a.with(b, Expr::gt, "$1 > $2");
            default -> a.with(b, Expr::ge, "$1 >= $2");
        };
    }

    private Term choice(int depth, IntFunction<Term> family) {
        Term a = family.apply(depth);
        Term b = family.apply(depth);
        Term test = condition(depth);
        return switch (random.nextInt(5)) {
            case 0 -> a.with(b, Expr::coalesce, "coalesce($1, $2)");
            case 1 -> a.with(b, Expr::least, "least($1, $2)");
            case 2 -> a.with(b, Expr::greatest, "greatest($1, $2)");
            case 3 -> test.with(a, Expressions::when, "case when $1 then $2 end");
            default ->
                a.with(b, (x, y) -> when(test.expr, x).otherwise(y), "case when " + test.sql + " then $1 else $2 end");
        };
    }

    private Term exact(int depth) {
        int d = depth - 1;
        return switch (depth <= 0 ? 0 : random.nextInt(15)) {
            case 0 -> leaf("i", "l", "m", "w");
            case 1 -> exact(d).with(exact(d), Expr::plus, "$1 + $2");
            case 2 -> exact(d).with(exact(d), Expr::minus, "$1 - $2");
            case 3 -> exact(d).with(exact(0), Expr::times, "$1 * $2");
            case 4 -> exact(d).with(exact(0), (a, b) -> when(b.ne(0), a.mod(b)), "case when $2 != 0 then $1 % $2 end");
            case 5 -> exact(d).map(Expr::negate, "- $1");
            case 6 -> exact(d).map(Expr::abs, "abs($1)");
            case 7 -> exact(d).map(value -> value.round(1), "round($1, 1)");
            case 8 -> leaf("m", "w").map(Expr::floor, "floor($1)");
            case 9 -> leaf("m", "w").map(Expr::ceil, "ceil($1)");
            case 10 -> text(d).map(Expr::length, "length($1)");
            case 11 -> text(d).with(leaf("s"), Expr::position, "strpos($1, $2)");
            case 12, 13 -> datePart(moment(d));
            default -> choice(d, this::exact);
        };
    }

    private Term datePart(Term moment) {
        return switch (random.nextInt(10)) {
            case 0 -> moment.map(Expr::year, "year($1)");
            case 1 -> moment.map(Expr::quarter, "quarter($1)");
            case 2 -> moment.map(Expr::month, "month($1)");
            case 3 -> moment.map(Expr::week, "week($1)");
            case 4 -> moment.map(Expr::dayOfMonth, "day($1)");
            case 5 -> moment.map(Expr::dayOfWeek, "isodow($1)");
            case 6 -> moment.map(Expr::dayOfYear, "dayofyear($1)");
            case 7 -> leaf("ts").map(Expr::hour, "hour($1)");
            case 8 -> leaf("ts").map(Expr::minute, "minute($1)");
            default -> leaf("ts").map(Expr::second, "second($1)");
        };
    }

    private Term floating(int depth) {
        int d = depth - 1;
        return switch (depth <= 0 ? 0 : random.nextInt(10)) {
            case 0 -> leaf("d");
            case 1 -> floating(d).with(leaf("f", "i", "l", "m"), Expr::plus, "$1 + $2");
            case 2 -> floating(d).with(floating(d), Expr::minus, "$1 - $2");
            case 3 -> floating(d).with(floating(d), Expr::times, "$1 * $2");
            case 4 ->
                floating(d).with(floating(d), (a, b) -> when(b.ne(0), a.div(b)), "case when $2 != 0 then $1 / $2 end");
            case 5 ->
                exact(0).with(
                                exact(0),
                                (a, b) -> when(b.ne(0), a.div(b)),
                                "case when $2 != 0 then $1::double / $2 end");
            case 6 -> floating(d).map(value -> value.abs().sqrt(), "sqrt(abs($1))");
            case 7 -> floating(d).map(value -> value.round(1), "round($1, 1)");
            case 8 -> floating(d).map(Expr::floor, "floor($1)");
            default -> choice(d, this::floating);
        };
    }

    private Term text(int depth) {
        int d = depth - 1;
        int length = random.nextInt(4);
        return switch (depth <= 0 ? 0 : random.nextInt(9)) {
            case 0 -> leaf("s");
            case 1 -> text(d).map(Expr::upper, "upper($1)");
            case 2 -> text(d).map(Expr::lower, "lower($1)");
            case 3 -> text(d).map(Expr::trim, "trim($1)");
            case 4 -> text(d).with(text(d), Expr::concat, "$1 || $2");
            case 5 ->
                text(d).with(
                                leaf("i"),
                                (a, b) -> a.substring(b.abs(), length),
                                "substring($1, abs($2), " + length + ")");
            case 6 -> text(d).with(leaf("s"), (a, b) -> a.replace(b, "é"), "replace($1, $2, 'é')");
            case 7 -> leaf("l", "m", "dt", "b").map(value -> value.cast(DataType.STRING), "$1::varchar");
            default -> choice(d, this::text);
        };
    }

    private Term moment(int depth) {
        int d = depth - 1;
        ChronoUnit unit =
                Samples.pick(random, List.of(ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS, ChronoUnit.YEARS));
        String name = unit.name().toLowerCase(Locale.ROOT);
        return switch (depth <= 0 ? 0 : random.nextInt(5)) {
            case 0 -> leaf("dt", "ts");
            case 1 -> moment(d).map(Expr::toDate, "$1::date");
            case 2 -> moment(d).map(value -> value.truncateTo(unit), "date_trunc('" + name + "', $1)");
            case 3 -> moment(d).with(leaf("i"), (a, b) -> a.plus(b, unit), "$1 + to_" + name + "($2)");
            default -> choice(d, this::moment);
        };
    }
}
