/** The engine and its runs, from a subscription to the last signal. */
@NullMarked
package io.reactivedata.internal.exec;

import org.jspecify.annotations.NullMarked;
