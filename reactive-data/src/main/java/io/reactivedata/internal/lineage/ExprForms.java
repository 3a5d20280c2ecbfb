package io.reactivedata.internal.lineage;

import io.reactivedata.block.DataType;
import io.reactivedata.error.LineageException;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.expr.Aggregate;
import io.reactivedata.expr.Aggregator;
import io.reactivedata.expr.Alias;
import io.reactivedata.expr.Call;
import io.reactivedata.expr.Cast;
import io.reactivedata.expr.ColumnRef;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.FieldRef;
import io.reactivedata.expr.Literal;
import io.reactivedata.expr.UserAggregate;
import io.reactivedata.expr.When;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** An expression in JSON: a flat list of terms, each after its operands, so that nothing nests however deep it is. */
final class ExprForms {
    /** The engine walks an expression by recursion. */
    private static final int MAX_DEPTH = 1000;

    private record Operand(Expr expr, int depth) {}

    private ExprForms() {}

    static List<Object> write(Expr root, Function<Encoder.Code, Object> functions, boolean refuses) {
        Deque<Object> terms = new ArrayDeque<>();
        Deque<Operand> pending = new ArrayDeque<>(List.of(new Operand(root, 1)));
        while (!pending.isEmpty()) {
            Operand next = pending.pop();
            if (refuses) {
                checkDepth(next.depth);
            }
            terms.addFirst(term(next.expr, functions));
            next.expr.children().forEach(child -> pending.push(new Operand(child, next.depth + 1)));
        }
        return List.copyOf(terms);
    }

    private static Map<String, Object> term(Expr expr, Function<Encoder.Code, Object> functions) {
        int operands = expr.children().size();
        if (expr instanceof ColumnRef column) {
            return JsonText.object("column", column.name());
        } else if (expr instanceof Literal literal) {
            Object value = literal.value();
            return JsonText.object(
                    "literal",
                    TypeForms.write(literal.type()),
                    "value",
                    value == null ? null : PlainValues.text(value));
        } else if (expr instanceof Alias alias) {
            return JsonText.object("as", alias.name());
        } else if (expr instanceof Cast cast) {
            return JsonText.object("cast", TypeForms.write(cast.type()));
        } else if (expr instanceof FieldRef field) {
            return JsonText.object("field", field.field());
        } else if (expr instanceof Call call) {
            return JsonText.object("call", call.function(), "operands", operands);
        } else if (expr instanceof When) {
            return JsonText.object("when", operands / 2);
        } else if (expr instanceof UserAggregate user) {
            return JsonText.object(
                    "aggregator", functions.apply(new Encoder.Code(user.aggregator())), "operands", operands);
        }
        return JsonText.object("aggregate", ((Aggregate) expr).kind().name(), "operands", operands);
    }

    static Expr read(List<Fields> terms) {
        List<Operand> stack = new ArrayList<>();
        for (Fields term : terms) {
            long count = operandCount(term);
            if (count > stack.size()) {
                throw new LineageException("Cannot read an expression: a term takes " + Plural.of(count, "operand")
                        + ", and " + stack.size() + " precede it");
            }
            List<Operand> taken = stack.subList(stack.size() - (int) count, stack.size());
            int depth = 1 + taken.stream().mapToInt(Operand::depth).max().orElse(0);
            checkDepth(depth);
            Expr expr = expr(term, taken.stream().map(Operand::expr).toList());
            taken.clear();
            stack.add(new Operand(expr, depth));
        }
        if (stack.size() != 1) {
            throw new LineageException(
                    "Cannot read an expression: its terms leave " + stack.size() + " values, not one");
        }
        return stack.get(0).expr;
    }

    private static long operandCount(Fields term) {
        if (term.has("as") || term.has("cast") || term.has("field")) {
            return 1;
        } else if (term.has("call") || term.has("aggregate") || term.has("aggregator")) {
            return term.count("operands");
        }
        return term.has("when") ? 2L * term.atLeast("when", 1) : 0;
    }

    private static Expr expr(Fields term, List<Expr> operands) {
        if (term.has("as")) {
            return new Alias(operands.get(0), term.get("as", String.class));
        } else if (term.has("cast")) {
            return new Cast(operands.get(0), term.get("cast", DataType.class));
        } else if (term.has("field")) {
            return new FieldRef(operands.get(0), term.get("field", String.class));
        } else if (term.has("call")) {
            return new Call(term.get("call", String.class), operands);
        } else if (term.has("aggregate")) {
            return new Aggregate(term.get("aggregate", Aggregate.Kind.class), operands);
        } else if (term.has("aggregator")) {
            return new UserAggregate(term.function("aggregator", Aggregator.class), operands);
        } else if (term.has("when")) {
            int branches = operands.size() / 2;
            return new When(operands.subList(0, branches), operands.subList(branches, operands.size()));
        } else if (term.has("literal")) {
            DataType type = term.get("literal", DataType.class);
            return new Literal(type, term.has("value") ? value(term, type) : null);
        }
        return new ColumnRef(term.get("column", String.class));
    }

    private static Object value(Fields term, DataType type) {
        String text = term.get("value", String.class);
        return switch (type.kind()) {
            case BOOLEAN ->
                switch (text) {
                    case "true" -> true;
                    case "false" -> false;
                    default -> throw new LineageException("Cannot use '" + text + "' as a boolean");
                };
            case INT -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> term.get("value", BigDecimal.class);
            case STRING -> text;
            case BINARY -> term.get("value", byte[].class);
            case UUID -> term.get("value", UUID.class);
            case DATE -> term.get("value", LocalDate.class);
            case TIME -> term.get("value", LocalTime.class);
            case TIMESTAMP -> term.get("value", LocalDateTime.class);
            case INSTANT -> term.get("value", Instant.class);
            case NULL, LIST, MAP, STRUCT ->
                throw new LineageException("Cannot give a constant of type " + type + " a value");
        };
    }

    private static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new LineageException("Cannot use an expression of more than " + MAX_DEPTH
                    + " levels: it is too deep. Compute a part of it in a column of its own");
        }
    }
}
