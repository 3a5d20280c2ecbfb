/** The shapes of users' functions. All are serializable, may throw anything, and run on workers, where they may block. */
@NullMarked
package io.reactivedata.function;

import org.jspecify.annotations.NullMarked;
