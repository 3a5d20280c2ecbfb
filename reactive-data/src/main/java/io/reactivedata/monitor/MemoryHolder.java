package io.reactivedata.monitor;

import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * Something that holds part of an engine's memory budget.
 *
 * @param name the description of an operator, or of what holds memory outside any
 * @param run the id of its run, if it belongs to one
 * @param operator the id of its operator in that run
 */
public record MemoryHolder(String name, OptionalLong run, OptionalInt operator, long bytes) {}
