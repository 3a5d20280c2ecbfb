/** The operators that cut, pick and reorder rows by their position or by chance, whatever blocks they arrive in. */
@NullMarked
package io.reactivedata.internal.positional;

import org.jspecify.annotations.NullMarked;
