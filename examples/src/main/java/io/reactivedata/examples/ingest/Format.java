package io.reactivedata.examples.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.connector.Source;
import io.reactivedata.csv.Csv;
import io.reactivedata.error.ReadException;
import io.reactivedata.json.Json;
import io.reactivedata.parquet.Parquet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats of input, told by a file's suffix or else by its first bytes. */
@SuppressWarnings("ImmutableEnumChecker") // The sources are stateless factories.
enum Format {
    PARQUET(Parquet::source, "parquet|parq|pq", "PAR1"),
    JSON(Json::source, "json|jsonl|ndjson", "\\uFEFF?\\s*[{\\[]"),
    CSV(Csv::source, "csv|tsv|psv", "");

    private static final int SNIFFED_BYTES = 256;

    private final Function<String, Source> source;
    private final Pattern suffix;
    private final Pattern start;

    Format(Function<String, Source> source, String suffixes, String start) {
        this.source = source;
        this.suffix = Pattern.compile("\\.(" + suffixes + ")(\\.(gz|gzip|zst|zstd))?$");
        this.start = Pattern.compile(start);
    }

    Source source(Path input) {
        return source.apply(input.toString());
    }

    /** Returns the format of a file, or the one that all files of a folder share. */
    static Format of(Path input) throws IOException {
        if (!Files.exists(input)) {
            throw new ReadException("Cannot read " + input + ": there is no such file or folder");
        }
        Map<Format, Path> found = new EnumMap<>(Format.class);
        collect(input, found);
        if (found.size() != 1) {
            throw new ReadException("Cannot read " + input + ": "
                    + (found.isEmpty() ? "it holds no data" : "it mixes formats, " + found + ". Pass files of one"));
        }
        return found.keySet().iterator().next();
    }

    private static void collect(Path path, Map<Format, Path> found) throws IOException {
        if (Files.isDirectory(path)) {
            // Sources skip the same names.
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path, "[!._]*")) {
                for (Path child : children) {
                    collect(child, found);
                }
            }
        } else if (Files.size(path) > 0) {
            found.putIfAbsent(ofFile(path), path);
        }
    }

    private static Format ofFile(Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        for (Format format : values()) {
            if (format.suffix.matcher(name).find()) {
                return format;
            }
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            String head = new String(bytes.readNBytes(SNIFFED_BYTES), UTF_8);
            return Stream.of(values())
                    .filter(format -> format.start.matcher(head).lookingAt())
                    .findFirst()
                    .orElseThrow();
        }
    }
}
