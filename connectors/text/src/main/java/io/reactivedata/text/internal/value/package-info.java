/** Values from and to their spelling in bytes, and the types that spellings suggest. Not for users. */
@NullMarked
package io.reactivedata.text.internal.value;

import org.jspecify.annotations.NullMarked;
