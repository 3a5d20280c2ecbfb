package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides from statistics whether rows are worth reading. In doubt, they are. */
public final class Pruning {
    /** The values that a condition may have in some row. Null is left out, since no operator turns it into these. */
    private record Outcomes(boolean mayBeTrue, boolean mayBeFalse) {
        static final Outcomes ANY = new Outcomes(true, true);
        static final Outcomes NONE = new Outcomes(false, false);

        Outcomes not() {
            return new Outcomes(/* mayBeTrue= */ mayBeFalse, /* mayBeFalse= */ mayBeTrue);
        }

        Outcomes and(Outcomes other) {
            return new Outcomes(mayBeTrue && other.mayBeTrue, mayBeFalse || other.mayBeFalse);
        }

        Outcomes or(Outcomes other) {
            return new Outcomes(mayBeTrue || other.mayBeTrue, mayBeFalse && other.mayBeFalse);
        }
    }

    private final Function<String, ColumnRange> ranges;

    private Pruning(Function<String, ColumnRange> ranges) {
        this.ranges = ranges;
    }

    /** Returns false only if the filter is true for no row whose columns lie in the given ranges. */
    public static boolean mightMatch(Expr filter, Function<String, ColumnRange> ranges) {
        return new Pruning(ranges).outcomes(filter).mayBeTrue;
    }

    /**
     * Returns values of which a column must equal one for the filter to be true, if the filter says so. They are of the
     * column's type, so that they can be looked up in a Bloom filter or dictionary. A zero comes with both signs; for
     * NaN, which has many forms, there is no answer.
     */
    public static Optional<List<Object>> requiredValues(Expr filter, SchemaField column) {
        if (!(Alias.strip(filter) instanceof Call call)) {
            return Optional.empty();
        }
        return switch (call.function()) {
            case "and" ->
                call.arguments().stream()
                        .flatMap(conjunct -> requiredValues(conjunct, column).stream())
                        .min(Comparator.comparingInt(List::size));
            case "or" -> requiredByAll(call.arguments(), column);
            case "eq" -> members(call, column).or(() -> members(swapped(call), column));
            case "in" -> members(call, column);
            default -> Optional.empty();
        };
    }

    private static Optional<List<Object>> requiredByAll(List<Expr> alternatives, SchemaField column) {
        List<Object> all = new ArrayList<>();
        for (Expr alternative : alternatives) {
            Optional<List<Object>> values = requiredValues(alternative, column);
            if (values.isEmpty()) {
                return values;
            }
            all.addAll(values.get());
        }
        return Optional.of(all);
    }

    private static Optional<List<Object>> members(Call call, SchemaField column) {
        List<Expr> candidates = call.arguments().subList(1, call.arguments().size());
        if (!Alias.strip(call.arguments().get(0)).equals(new ColumnRef(column.name()))
                || column.type().kind() == DataKind.NULL
                || !candidates.stream()
                        .allMatch(candidate -> candidate.columns().isEmpty())) {
            return Optional.empty();
        }
        List<Node> nodes = call.arguments().stream()
                .map(new Binder(Schema.of(column))::node)
                .toList();
        if (!nodes.stream().skip(1).allMatch(ConstantNode.class::isInstance)) {
            return Optional.empty();
        }
        Column members = Membership.members(new Operands(call, "in", nodes));
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < members.size(); row++) {
            Object value = requireNonNull(members.value(column.type(), row));
            if (isNaN(value)) {
                return Optional.empty();
            }
            values.add(value);
            if (value instanceof Double number && number == 0) {
                values.add(-number);
            } else if (value instanceof Float number && number == 0) {
                values.add(-number);
            }
        }
        return Optional.of(values);
    }

    private static Call swapped(Call call) {
        return new Call(
                call.function(),
                List.of(call.arguments().get(1), call.arguments().get(0)));
    }

    private Outcomes outcomes(Expr condition) {
        try {
            Expr bare = Alias.strip(condition);
            if (bare.columns().stream().map(ranges).allMatch(Pruning::isOneValue)) {
                Object value = valueAt(bare, name -> ranges.apply(name).min());
                return new Outcomes(Objects.equals(value, true), Objects.equals(value, false));
            }
            return bare instanceof Call call ? outcomesOfCall(call) : Outcomes.ANY;
        } catch (SchemaException | ValueException | IllegalArgumentException e) {
            // Whatever is wrong is for the rows themselves to report.
            return Outcomes.ANY;
        }
    }

    private Outcomes outcomesOfCall(Call call) {
        List<Expr> arguments = call.arguments();
        Expr first = Alias.strip(arguments.get(0));
        return switch (call.function()) {
            case "and" -> arguments.stream().map(this::outcomes).reduce(new Outcomes(true, false), Outcomes::and);
            case "or" -> anyOf(arguments.stream());
            case "not" -> outcomes(first).not();
            case "in" -> anyOf(arguments.stream().skip(1).map(first::eq));
            case "isNull" -> nullTest(first);
            case "isNotNull" -> nullTest(first).not();
            case "eq", "ne", "lt", "le", "gt", "ge" ->
                comparison(Relation.of(call.function()), first, Alias.strip(arguments.get(1)));
            case "startsWith" -> prefixTest(first, Alias.strip(arguments.get(1)));
            default -> Outcomes.ANY;
        };
    }

    private Outcomes anyOf(Stream<Expr> conditions) {
        return conditions.map(this::outcomes).reduce(new Outcomes(false, true), Outcomes::or);
    }

    private Outcomes nullTest(Expr value) {
        ColumnRange range = value instanceof ColumnRef column ? ranges.apply(column.name()) : ColumnRange.UNKNOWN;
        return new Outcomes(range.mayHaveNulls(), range.mayHaveValues());
    }

    private Outcomes comparison(Relation relation, Expr value, Expr constant) {
        if (constant instanceof ColumnRef && value.columns().isEmpty()) {
            return comparison(relation.mirrored(), /* value= */ constant, /* constant= */ value);
        }
        if (!(value instanceof ColumnRef column) || !constant.columns().isEmpty()) {
            return Outcomes.ANY;
        }
        ColumnRange range = ranges.apply(column.name());
        if (!range.mayHaveValues()) {
            return Outcomes.NONE;
        }
        Object min = isNaN(range.min()) ? null : range.min();
        Object max = mayHaveNaN(range) ? null : range.max();
        boolean less = mayHold(column.lt(constant), min);
        boolean greater = mayHold(column.gt(constant), max);
        boolean equal = (less || mayHold(column.le(constant), min))
                && (mayHold(column.ge(constant), range.max())
                        || (max == null && mayHold(column.eq(constant), Double.NaN)));
        return new Outcomes(
                (less && relation.less) || (equal && relation.equal) || (greater && relation.greater),
                (less && !relation.less) || (equal && !relation.equal) || (greater && !relation.greater));
    }

    private Outcomes prefixTest(Expr value, Expr prefix) {
        if (!(value instanceof ColumnRef column) || !(prefix instanceof Literal)) {
            return Outcomes.ANY;
        }
        ColumnRange range = ranges.apply(column.name());
        return new Outcomes(
                mayHold(column.ge(prefix), range.max())
                        && mayHold(column.lt(prefix).or(Call.of("startsWith", column, prefix)), range.min()),
                true);
    }

    /** Runs a condition on one column's bound, so that pruning and filtering cannot disagree. */
    private static boolean mayHold(Expr condition, @Nullable Object bound) {
        return bound == null || Objects.equals(valueAt(condition, name -> bound), true);
    }

    private static @Nullable Object valueAt(Expr condition, Function<String, @Nullable Object> row) {
        List<SchemaField> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (String name : condition.columns()) {
            Literal value = Literal.of(row.apply(name));
            fields.add(SchemaField.of(name, value.type()));
            columns.add(Column.constant(value.type(), value.value(), 1));
        }
        Block block = Block.of(Schema.of(fields), 1, columns);
        Node node = Binder.asCondition(new Binder(block.schema()).node(condition), condition::toString);
        return node.evaluate(Rows.all(block)).value(DataType.BOOLEAN, 0);
    }

    private static boolean isOneValue(ColumnRange range) {
        // Equal bounds do not pin a float or double: its zero has two signs.
        return range.mayHaveValues()
                && !range.mayHaveNulls()
                && range.min() != null
                && !isFloating(range.min())
                && Objects.deepEquals(range.min(), range.max());
    }

    private static boolean mayHaveNaN(ColumnRange range) {
        return range.mayHaveNaN() && isFloating(range.max());
    }

    private static boolean isFloating(@Nullable Object value) {
        return value instanceof Double || value instanceof Float;
    }

    private static boolean isNaN(@Nullable Object value) {
        return value instanceof Number number && Double.isNaN(number.doubleValue());
    }
}
