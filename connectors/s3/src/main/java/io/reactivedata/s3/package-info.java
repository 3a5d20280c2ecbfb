/** Lets every file format read and write {@code s3://} paths. */
@NullMarked
package io.reactivedata.s3;

import org.jspecify.annotations.NullMarked;
