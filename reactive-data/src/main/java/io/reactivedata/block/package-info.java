/** Data in memory: types, schemas, columns, blocks and rows. */
@NullMarked
package io.reactivedata.block;

import org.jspecify.annotations.NullMarked;
