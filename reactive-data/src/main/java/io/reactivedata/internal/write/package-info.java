/** Stages a run's rows and rejects in its sinks, and commits or aborts them. */
@NullMarked
package io.reactivedata.internal.write;

import org.jspecify.annotations.NullMarked;
