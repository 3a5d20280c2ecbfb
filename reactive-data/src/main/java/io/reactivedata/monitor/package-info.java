/** What runs are doing and have done, as immutable values. */
@NullMarked
package io.reactivedata.monitor;

import org.jspecify.annotations.NullMarked;
