/** Text for terminals and logs. */
@NullMarked
package io.reactivedata.monitor.internal;

import org.jspecify.annotations.NullMarked;
