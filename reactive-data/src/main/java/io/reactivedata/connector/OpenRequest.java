package io.reactivedata.connector;

import io.reactivedata.block.DataType;
import io.reactivedata.expr.Expr;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What is known of a plan before its source has a schema. A source may ignore all of it.
 *
 * @param filters conditions that every wanted row meets, for leaving out whole partitions. They have not been checked,
 *     so ignore one that names unknown columns or does not bind.
 * @param expectedType the type that a record read straight from the source has for a column, given the column's name.
 *     A source that would have to guess the type uses this instead.
 * @param rejectsBadRows whether the run sets bad rows aside, so that a malformed row in a sample is not yet an error
 */
public record OpenRequest(
        List<Expr> filters, Function<String, Optional<DataType>> expectedType, boolean rejectsBadRows) {
    public static final OpenRequest PLAIN = new OpenRequest(List.of(), name -> Optional.empty(), false);
}
