package io.reactivedata.internal.plan;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Widening;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A join as the user asked for it.
 *
 * @param suffix what is added to the name of a right column that the left side has too
 */
public record JoinSpec(JoinKind kind, List<String> leftKeys, List<String> rightKeys, String suffix)
        implements Serializable {
    public static final String DEFAULT_SUFFIX = "_right";
    public static final JoinSpec ZIP = new JoinSpec(JoinKind.ZIP, List.of(), List.of(), DEFAULT_SUFFIX);

    public List<String> keys(JoinSide side) {
        return side.pick(leftKeys, rightKeys);
    }

    /** Checks the keys, and lays out the result: the left columns, then the right ones but for keys of the same name. */
    public ResolvedJoin resolve(Schema left, Schema right, CallSite site) {
        List<SchemaField> keys = new ArrayList<>();
        Map<String, DataType> sharedKeys = new HashMap<>();
        for (int i = 0; i < leftKeys.size(); i++) {
            DataType type = commonType(left.field(leftKeys.get(i)), right.field(rightKeys.get(i)));
            keys.add(SchemaField.of("key " + i, type));
            if (kind.emitsPairs() && leftKeys.get(i).equals(rightKeys.get(i))) {
                sharedKeys.put(leftKeys.get(i), type);
            }
        }
        List<ResolvedJoin.Output> outputs = new ArrayList<>();
        for (SchemaField field : left.fields()) {
            DataType shared = sharedKeys.get(field.name());
            outputs.add(
                    shared == null
                            ? new ResolvedJoin.Output(padded(field, JoinSide.LEFT), field.name(), null)
                            : sharedKey(field, right.field(field.name()), shared));
        }
        for (SchemaField field : right.fields()) {
            if (kind.emitsPairs() && !sharedKeys.containsKey(field.name())) {
                SchemaField renamed = field.withName(freeName(field.name(), left, right));
                outputs.add(new ResolvedJoin.Output(padded(renamed, JoinSide.RIGHT), null, field.name()));
            }
        }
        return new ResolvedJoin(this, Schema.of(keys), List.copyOf(outputs), site);
    }

    private static DataType commonType(SchemaField left, SchemaField right) {
        return Widening.common(left.type(), right.type())
                .orElseThrow(() -> new SchemaException("Cannot join on '" + left.name() + "', which is " + left.type()
                        + ", and '" + right.name() + "', which is " + right.type() + ": cast one of them"));
    }

    private SchemaField padded(SchemaField field, JoinSide side) {
        return field.withNullable(field.nullable() || kind.mayLack(side));
    }

    /** A key of one name comes from the side that every row has, or else from whichever it has. */
    private ResolvedJoin.Output sharedKey(SchemaField left, SchemaField right, DataType type) {
        String name = left.name();
        if (kind == JoinKind.FULL) {
            return new ResolvedJoin.Output(
                    Widening.unite(Schema.of(left), Schema.of(right)).field(0), name, name);
        }
        SchemaField source = kind == JoinKind.RIGHT ? right : left;
        SchemaField field =
                source.type().equals(type) ? source : SchemaField.of(name, type).withNullable(source.nullable());
        return kind == JoinKind.RIGHT
                ? new ResolvedJoin.Output(field, null, name)
                : new ResolvedJoin.Output(field, name, null);
    }

    private String freeName(String name, Schema left, Schema right) {
        if (!left.contains(name)) {
            return name;
        }
        if (left.contains(name + suffix) || right.contains(name + suffix)) {
            throw new SchemaException("Cannot name the columns: both sides have '" + name + "', and '" + name + suffix
                    + "' is taken too. Rename or drop one"
                    + (kind == JoinKind.ZIP ? "" : ", or give the join another suffix"));
        }
        return name + suffix;
    }

    /** Describes the join of the parts of a plan that are named. */
    String describe(String inputs) {
        if (kind == JoinKind.ZIP) {
            return "zip" + inputs;
        }
        return kind.name().toLowerCase(Locale.ROOT) + " join" + inputs + " on "
                + IntStream.range(0, leftKeys.size())
                        .mapToObj(i -> leftKeys.get(i)
                                + (leftKeys.get(i).equals(rightKeys.get(i)) ? "" : " = " + rightKeys.get(i)))
                        .collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return describe("");
    }
}
