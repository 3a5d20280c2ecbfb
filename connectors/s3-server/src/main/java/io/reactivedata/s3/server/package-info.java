/** A real S3 server on loopback, for tests, examples and benchmarks. */
@NullMarked
package io.reactivedata.s3.server;

import org.jspecify.annotations.NullMarked;
