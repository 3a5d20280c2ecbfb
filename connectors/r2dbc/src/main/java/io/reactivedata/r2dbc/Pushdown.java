package io.reactivedata.r2dbc;

import static io.reactivedata.expr.Expressions.lit;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Call;
import io.reactivedata.expr.ColumnRef;
import io.reactivedata.expr.Conversions;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.Literal;
import io.reactivedata.r2dbc.SqlColumn.Match;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns filters into a {@code WHERE} with bound parameters. It takes only what is true, false and null for the same rows
 * in the database as here, so that {@code not} and {@code or} stay exact.
 */
final class Pushdown {
    static final String ALIAS = "r";
    private static final int MOST_PARAMETERS = 1000;
    private static final Map<String, String> OPERATORS =
            Map.of("eq", "=", "ne", "<>", "lt", "<", "le", "<=", "gt", ">", "ge", ">=");
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

    private final Dialect dialect;
    private final Function<String, SqlColumn> columns;
    private final boolean comparesUtf8;
    private final StringBuilder text;
    private final List<Object> parameters;

    Pushdown(Dialect dialect, Function<String, SqlColumn> columns, boolean comparesUtf8, Sql relation) {
        this.dialect = dialect;
        this.columns = columns;
        this.comparesUtf8 = comparesUtf8;
        this.text = new StringBuilder(" FROM " + relation.text() + " " + ALIAS + " WHERE 1 = 1");
        this.parameters = new ArrayList<>(relation.parameters());
    }

    /** Returns the statement from its {@code FROM} to the end of its {@code WHERE}. */
    Sql rows() {
        return new Sql(text.toString(), List.copyOf(parameters));
    }

    /** Adds what it can of the filters, and tells whether that was all. */
    boolean addAll(List<Expr> filters) {
        boolean all = true;
        for (Expr filter : filters) {
            if (filter instanceof Call call && call.function().equals("and")) {
                all &= addAll(call.arguments());
            } else {
                all &= add(filter);
            }
        }
        return all;
    }

    private boolean add(Expr filter) {
        int before = parameters.size();
        String condition = condition(filter);
        if (condition == null || parameters.size() > MOST_PARAMETERS) {
            parameters.subList(before, parameters.size()).clear();
            return false;
        }
        text.append(" AND ").append(condition);
        return true;
    }

    private @Nullable String condition(Expr expr) {
        if (!(expr instanceof Call call)) {
            return comparison(expr, "=", lit(true));
        }
        List<Expr> arguments = call.arguments();
        String operator = OPERATORS.get(call.function());
        if (operator != null) {
            return arguments.get(0) instanceof Literal
                    ? comparison(arguments.get(1), MIRRORED.getOrDefault(operator, operator), arguments.get(0))
                    : comparison(arguments.get(0), operator, arguments.get(1));
        }
        return switch (call.function()) {
            case "and" -> joined(arguments, "(", " AND ");
            case "or" -> joined(arguments, "(", " OR ");
            case "not" -> joined(arguments, "(NOT ", "");
            case "in" ->
                joined(arguments.stream().skip(1).map(arguments.get(0)::eq).toList(), "(", " OR ");
            case "isNull" -> nullTest(arguments.get(0), " IS NULL");
            case "isNotNull" -> nullTest(arguments.get(0), " IS NOT NULL");
            default -> null;
        };
    }

    private @Nullable String joined(List<Expr> operands, String opening, String separator) {
        List<String> conditions = new ArrayList<>();
        for (Expr operand : operands) {
            String condition = condition(operand);
            if (condition == null) {
                return null;
            }
            conditions.add("(" + condition + ")");
        }
        return conditions.isEmpty() ? null : opening + String.join(separator, conditions) + ")";
    }

    /** Tests the text of a foreign type, since SQL calls a composite of nulls null. */
    private @Nullable String nullTest(Expr value, String test) {
        if (!(value instanceof ColumnRef reference)) {
            return null;
        }
        SqlColumn column = columns.apply(reference.name());
        return (column.match() == Match.AS_TEXT ? dialect.select(column) : dialect.quote(column.name())) + test;
    }

    private @Nullable String comparison(Expr left, String operator, Expr right) {
        if (!(left instanceof ColumnRef reference) || !(right instanceof Literal constant)) {
            return null;
        }
        SqlColumn column = columns.apply(reference.name());
        Object value = column.match() == Match.AS_TEXT ? null : operand(column, constant);
        if (value == null || !travelsExactly(value)) {
            return null;
        }
        parameters.add(value);
        String name = dialect.quote(column.name());
        String marker = "$" + parameters.size();
        return value instanceof String
                ? dialect.compareText(name, operator, marker)
                : name + " " + operator + " " + marker;
    }

    /** Returns a constant in a form that the database compares with the column as we do, if there is one. */
    private @Nullable Object operand(SqlColumn column, Literal constant) {
        Object value = constant.value();
        DataType type = column.type();
        boolean whole = value instanceof Integer || value instanceof Long;
        return switch (type.kind()) {
            case INT, LONG, DECIMAL -> whole || value instanceof BigDecimal ? value : null;
            // Both databases put NaN above all numbers, as we do. A rounded decimal compares otherwise than it is
            // stored.
            case FLOAT, DOUBLE ->
                column.match() == Match.SAME
                                && (value instanceof Integer || constant.type().equals(type))
                        ? converted(constant, type)
                        : null;
            case STRING -> comparesUtf8 && value instanceof String ? value : null;
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case UUID, DATE, TIME, TIMESTAMP, INSTANT ->
                value instanceof String || constant.type().kind() == type.kind() ? converted(constant, type) : null;
            default -> null;
        };
    }

    private static @Nullable Object converted(Literal constant, DataType type) {
        try {
            return Conversions.convert(Column.constant(constant.type(), constant.value(), 1), constant.type(), type)
                    .value(type, 0);
        } catch (ValueException inexact) {
            return null;
        }
    }

    /** Tells whether a parameter reaches the database unchanged. Drivers spell far years in ways that it misreads. */
    static boolean travelsExactly(Object value) {
        if (value instanceof Instant instant) {
            return travelsExactly(LocalDate.ofInstant(instant, ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime time) {
            return travelsExactly(time.toLocalDate());
        } else if (value instanceof LocalDate date) {
            return date.getYear() >= 1 && date.getYear() <= 9999;
        }
        return !(value instanceof String string && string.indexOf(0) >= 0);
    }
}
