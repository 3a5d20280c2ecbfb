/** What a checkpoint holds, and its file. */
@NullMarked
package io.reactivedata.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
