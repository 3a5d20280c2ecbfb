package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructColumn;
import io.reactivedata.error.SchemaException;
import java.util.Map;

/** Reads a field of a struct. */
final class FieldNode extends Node {
    private final Node struct;
    private final int position;

    private FieldNode(Node struct, SchemaField field, int position) {
        super(field.type(), struct.nullable() || field.nullable(), struct.canFail());
        this.struct = struct;
        this.position = position;
    }

    static Node bind(FieldRef source, Node struct) {
        if (struct.type().kind() == DataKind.NULL) {
            return ConstantNode.nullOf(DataType.NULL);
        }
        if (struct.type().kind() != DataKind.STRUCT) {
            throw new SchemaException(
                    "Cannot read " + source + ": " + source.struct() + " is " + struct.type() + ", not a struct");
        }
        Schema fields = struct.type().fields();
        try {
            return new FieldNode(struct, fields.field(source.field()), fields.positionOf(source.field()));
        } catch (SchemaException e) {
            throw new SchemaException("Cannot read " + source + ": " + e.getMessage(), e);
        }
    }

    @Override
    Map<String, String> hints() {
        return struct.type().fields().field(position).hints();
    }

    @Override
    Column evaluate(Rows rows) {
        StructColumn structs = (StructColumn) struct.evaluate(rows).flat();
        return structs.fields().get(position).masked(structs.validity());
    }
}
