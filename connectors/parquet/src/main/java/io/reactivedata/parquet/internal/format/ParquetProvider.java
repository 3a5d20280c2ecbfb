package io.reactivedata.parquet.internal.format;

import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Formats;
import io.reactivedata.parquet.Parquet;
import java.util.List;

/** Installs Parquet. */
public final class ParquetProvider implements Formats.Provider {
    @Override
    public List<DataFormat> formats() {
        return List.of(Parquet.format());
    }
}
