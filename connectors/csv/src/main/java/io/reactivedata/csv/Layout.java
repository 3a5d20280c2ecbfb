package io.reactivedata.csv;

import io.reactivedata.text.internal.TextPosition;
import java.util.List;

/**
 * How one file is laid out.
 *
 * @param names the names of its fields in order, which are none if it has nothing but blank lines
 * @param start where its rows start
 */
record Layout(Dialect dialect, List<String> names, TextPosition start) {}
