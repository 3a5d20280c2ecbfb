/** The main job: any file to Parquet, with a profile of its columns from the same pass. */
@NullMarked
package io.reactivedata.examples.ingest;

import org.jspecify.annotations.NullMarked;
