/** What file formats share: finding files, partitions, and writing with a staged commit. */
@NullMarked
package io.reactivedata.files;

import org.jspecify.annotations.NullMarked;
