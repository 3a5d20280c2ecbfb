/** The exceptions that a run can end with. */
@NullMarked
package io.reactivedata.error;

import org.jspecify.annotations.NullMarked;
