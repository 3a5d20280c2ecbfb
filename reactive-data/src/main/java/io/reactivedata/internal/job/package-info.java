/** Runs a job's writes in slices or epochs, and goes on from its checkpoint. */
@NullMarked
package io.reactivedata.internal.job;

import org.jspecify.annotations.NullMarked;
