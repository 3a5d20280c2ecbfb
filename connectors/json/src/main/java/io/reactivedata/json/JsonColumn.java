package io.reactivedata.json;

import io.reactivedata.block.SchemaField;
import java.io.Serializable;

/** A key of the rows. */
record JsonColumn(SchemaField field, Origin origin) implements Serializable {}
