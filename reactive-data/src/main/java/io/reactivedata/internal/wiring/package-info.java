/** Connects the stages of a planned run, and offers its outputs. */
@NullMarked
package io.reactivedata.internal.wiring;

import org.jspecify.annotations.NullMarked;
