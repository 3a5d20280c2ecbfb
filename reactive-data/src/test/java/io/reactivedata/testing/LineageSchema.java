package io.reactivedata.testing;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.reactivedata.Lineage;
import java.util.List;

/** The published JSON Schema, as an independent validator reads it. */
public final class LineageSchema {
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(Lineage.class.getResourceAsStream("lineage-1.schema.json"));

    private LineageSchema() {}

    public static List<String> violations(String json) {
        return SCHEMA.validate(json, InputFormat.JSON).stream()
                .map(Object::toString)
                .toList();
    }
}
