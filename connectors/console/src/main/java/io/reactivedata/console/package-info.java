/** A web page of the runs of an engine, which any server can serve. */
@NullMarked
package io.reactivedata.console;

import org.jspecify.annotations.NullMarked;
