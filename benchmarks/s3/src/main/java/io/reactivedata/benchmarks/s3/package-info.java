/** Measures how much of its speed a job over S3 keeps when the store is far away. */
@NullMarked
package io.reactivedata.benchmarks.s3;

import org.jspecify.annotations.NullMarked;
