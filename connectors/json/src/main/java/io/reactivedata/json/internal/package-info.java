/** What only the service loader calls. */
@NullMarked
package io.reactivedata.json.internal;

import org.jspecify.annotations.NullMarked;
