/** The sources that need no connector: ranges, lists and publishers. */
@NullMarked
package io.reactivedata.internal.source;

import org.jspecify.annotations.NullMarked;
