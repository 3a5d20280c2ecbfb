/** Kafka to Parquet, beside a consumer that only parses the same JSON. */
@NullMarked
package io.reactivedata.benchmarks.kafka;

import org.jspecify.annotations.NullMarked;
