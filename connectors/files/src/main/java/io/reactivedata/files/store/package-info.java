/** Where files are kept: the local disk, or whatever a URI scheme stands for. */
@NullMarked
package io.reactivedata.files.store;

import org.jspecify.annotations.NullMarked;
