package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructColumn;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Converts columns between types, exactly or not at all.
 *
 * <p>Numbers convert among themselves, and booleans to and from the integers 0 and 1. A float or double becomes a decimal by
 * the shortest digits that identify it, so 0.1 is a {@code decimal(2,1)}. Otherwise its binary value counts, so the double 0.1
 * is no float. Dates, timestamps and instants convert among themselves as in UTC.
 * All that is not nested converts to and from text. Lists and maps convert their elements, and
 * structs their fields by name: one that the source lacks is null, and one that the target lacks is left out.
 */
public final class Conversions {
    private Conversions() {}

    /** Tells whether there is a conversion. It may still refuse some values. */
    public static boolean canConvert(DataType from, DataType to) {
        if (from.kind() == DataKind.NULL || from.sameShape(to)) {
            return true;
        }
        if (from.isNested() || to.isNested()) {
            return from.kind() == to.kind() && canConvertFields(from.fields(), to.fields());
        }
        return to.kind() != DataKind.NULL
                && (from.kind() == to.kind()
                        || either(from, to, (a, b) -> a.kind() == DataKind.STRING)
                        || either(from, to, (a, b) -> a.kind() == DataKind.BOOLEAN && Types.isInteger(b))
                        || (from.isNumeric() && to.isNumeric())
                        || (Types.hasDate(from) && Types.hasDate(to)));
    }

    private static boolean either(DataType a, DataType b, BiPredicate<DataType, DataType> test) {
        return test.test(a, b) || test.test(b, a);
    }

    private static boolean canConvertFields(Schema from, Schema to) {
        return to.fields().stream()
                .allMatch(field -> from.contains(field.name())
                        ? canConvert(from.field(field.name()).type(), field.type())
                        : field.nullable());
    }

    /**
     * Converts a column of type {@code from}. Nulls stay null.
     *
     * @throws SchemaException if there is no such conversion
     * @throws ValueException naming the first value that would change
     */
    public static Column convert(Column column, DataType from, DataType to) {
        if (from.sameShape(to)) {
            return column;
        }
        if (!canConvert(from, to)) {
            throw new SchemaException("Cannot convert " + from + " to " + to);
        }
        if (from.kind() == DataKind.NULL || column.size() == 0) {
            return Column.constant(to, null, column.size());
        }
        if (column instanceof ConstantColumn constant) {
            return new ConstantColumn(convert(constant.single(), from, to), column.size());
        }
        return switch (to.kind()) {
            case STRUCT -> convertStructs((StructColumn) column.flat(), from.fields(), to.fields());
            case LIST, MAP -> convertLists((ListColumn) column.flat(), from.elementType(), to.elementType());
            default -> ScalarConversions.convert(column.flat(), from, to);
        };
    }

    private static Column convertStructs(StructColumn structs, Schema from, Schema to) {
        List<Column> fields = new ArrayList<>();
        for (SchemaField field : to.fields()) {
            if (from.contains(field.name())) {
                int position = from.positionOf(field.name());
                Column values = structs.fields().get(position).masked(structs.validity());
                fields.add(convert(values, from.type(position), field.type()));
            } else {
                fields.add(Column.constant(field.type(), null, structs.size()));
            }
        }
        return new StructColumn(fields, structs.size(), structs.validity());
    }

    private static Column convertLists(ListColumn lists, DataType from, DataType to) {
        int size = lists.size();
        // Taking every row sheds the elements under nulls and outside a slice, which must not fail the conversion.
        ListColumn own = lists.take(Vectors.identity(size), size);
        int[] offsets = new int[size + 1];
        Arrays.setAll(offsets, own::start);
        return new ListColumn(convert(own.elements(), from, to), offsets, size, own.validity());
    }
}
