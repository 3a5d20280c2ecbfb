/** How the engine reaches connectors that have no parameter for it. */
@NullMarked
package io.reactivedata.connector.internal;

import org.jspecify.annotations.NullMarked;
