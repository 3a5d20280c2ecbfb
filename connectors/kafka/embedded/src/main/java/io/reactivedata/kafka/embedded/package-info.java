/** A real Kafka broker inside the JVM, for tests and examples. */
@NullMarked
package io.reactivedata.kafka.embedded;

import org.jspecify.annotations.NullMarked;
