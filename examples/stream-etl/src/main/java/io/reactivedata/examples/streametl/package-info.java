/** Follows a Kafka topic into hourly folders of Parquet. */
@NullMarked
package io.reactivedata.examples.streametl;

import org.jspecify.annotations.NullMarked;
