/** Runs a saved lineage. */
@NullMarked
package io.reactivedata.examples.replay;

import org.jspecify.annotations.NullMarked;
