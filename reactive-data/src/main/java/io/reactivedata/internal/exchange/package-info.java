/** Moves rows between stages: into partitions, which wait in memory or on disk for the tasks that take them. */
@NullMarked
package io.reactivedata.internal.exchange;

import org.jspecify.annotations.NullMarked;
