/** The counters behind the statistics of runs. They are touched once for a block or a task, never for a row. */
@NullMarked
package io.reactivedata.internal.monitor;

import org.jspecify.annotations.NullMarked;
