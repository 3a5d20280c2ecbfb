package io.reactivedata.json.internal;

import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Formats;
import io.reactivedata.json.Json;
import java.util.List;

/** Installs JSON and JSON Lines. */
public final class JsonProvider implements Formats.Provider {
    @Override
    public List<DataFormat> formats() {
        return List.of(Json.arrayFormat(), Json.linesFormat());
    }
}
