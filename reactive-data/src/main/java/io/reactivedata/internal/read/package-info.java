/** Turns the pieces of a scan into tasks that can pause, retry and resume. */
@NullMarked
package io.reactivedata.internal.read;

import org.jspecify.annotations.NullMarked;
