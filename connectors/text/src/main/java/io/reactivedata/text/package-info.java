/** A source of text lines, and the options that text formats share. */
@NullMarked
package io.reactivedata.text;

import org.jspecify.annotations.NullMarked;
