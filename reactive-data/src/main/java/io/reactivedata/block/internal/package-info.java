/** What the core and its connectors share about the bytes in columns. */
@NullMarked
package io.reactivedata.block.internal;

import org.jspecify.annotations.NullMarked;
