/** Carries blocks through tasks, to branches, and to the subscriber. */
@NullMarked
package io.reactivedata.internal.stage;

import org.jspecify.annotations.NullMarked;
