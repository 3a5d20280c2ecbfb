/** Trains a model of another library, and scores a dataset with it. */
@NullMarked
package io.reactivedata.examples.predict;

import org.jspecify.annotations.NullMarked;
