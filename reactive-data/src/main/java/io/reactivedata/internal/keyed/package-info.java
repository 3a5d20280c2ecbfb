/** The operators that bring rows together by key. Each is made of parallel stages with exchanges between them. */
@NullMarked
package io.reactivedata.internal.keyed;

import org.jspecify.annotations.NullMarked;
