package io.reactivedata.spring;

import io.reactivedata.connector.Formats;
import java.util.List;
import org.springframework.http.MediaType;

final class MediaTypes {
    private MediaTypes() {}

    static List<MediaType> of(Formats formats) {
        return formats.all().stream()
                .flatMap(format -> format.mediaTypes().stream())
                .map(MediaType::valueOf)
                .toList();
    }
}
