package io.reactivedata.connector;

import io.reactivedata.error.DataException;
import org.jspecify.annotations.Nullable;

/**
 * A row that cannot go on.
 *
 * @param file the file or other input that it came from, if known
 * @param line the line on which it starts, counted from 1, if known
 * @param raw its text
 * @param error what the run fails with unless the row is set aside; its message is the reason
 */
public record BadRow(@Nullable String file, @Nullable Long line, String raw, DataException error) {}
