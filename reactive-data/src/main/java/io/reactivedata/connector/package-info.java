/** The contract between the engine and sources and sinks. The built-in connectors use nothing else. */
@NullMarked
package io.reactivedata.connector;

import org.jspecify.annotations.NullMarked;
