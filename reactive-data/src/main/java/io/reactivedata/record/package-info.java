/** Annotations that say how a record's components are stored as columns. */
@NullMarked
package io.reactivedata.record;

import org.jspecify.annotations.NullMarked;
