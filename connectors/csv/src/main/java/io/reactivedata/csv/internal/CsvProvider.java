package io.reactivedata.csv.internal;

import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Formats;
import io.reactivedata.csv.Csv;
import java.util.List;

/** Installs CSV. */
public final class CsvProvider implements Formats.Provider {
    @Override
    public List<DataFormat> formats() {
        return List.of(Csv.format());
    }
}
