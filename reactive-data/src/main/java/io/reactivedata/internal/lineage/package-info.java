/** Plans as JSON documents, and back. What is written here is promised for good: add to it, and change nothing. */
@NullMarked
package io.reactivedata.internal.lineage;

import org.jspecify.annotations.NullMarked;
