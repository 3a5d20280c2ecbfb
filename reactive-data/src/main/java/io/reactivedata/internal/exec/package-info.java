/** The local engine: it plans a run, wires its stages together, and commits or aborts its writes. */
@NullMarked
package io.reactivedata.internal.exec;

import org.jspecify.annotations.NullMarked;
