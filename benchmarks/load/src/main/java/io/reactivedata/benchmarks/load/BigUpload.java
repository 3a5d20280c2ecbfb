package io.reactivedata.benchmarks.load;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One CSV upload, made as it is sent. DuckDB then finds its rows in the Parquet, by a sum over every column. */
final class BigUpload {
    private static final int CHUNK_BYTES = 1 << 16;
    private static final String SUM = "id + (day - DATE '2025-01-01') + round(price * 100)::BIGINT + length(note)";
    private static final List<String> WORDS =
            List.of("early", "late", "wet", "express", "north", "bridge", "fare", "up");
    private static final List<String> DAYS = IntStream.range(0, 365)
            .mapToObj(day -> LocalDate.of(2025, 1, 1).plusDays(day).toString())
            .toList();

    private final SplittableRandom random = new SplittableRandom(1);
    private long rows;
    private long sum;

    void run(Server server, long bytes, Path output, Findings findings) throws IOException, SQLException {
        long start = System.nanoTime();
        HttpURLConnection request =
                (HttpURLConnection) server.uri("/upload").toURL().openConnection();
        request.setDoOutput(true);
        request.setChunkedStreamingMode(CHUNK_BYTES);
        request.setRequestProperty("Content-Type", "text/csv");
        try (OutputStream body = request.getOutputStream()) {
            send(bytes, body);
        }
        try (InputStream answer = request.getInputStream()) {
            answer.transferTo(OutputStream.nullOutputStream());
        }
        long elapsed = System.nanoTime() - start;
        findings.require(
                Oracle.ofSum(SUM, output).equals(new Oracle.Digest(rows, BigInteger.valueOf(sum))),
                "A CSV upload of " + Findings.megabytes(bytes) + ", all in the Parquet",
                Findings.count(rows) + " rows, in " + Times.text(elapsed));
        findings.add("Most heap after a collection", server.peakHeapMegabytes() + " MB");
    }

    private void send(long bytes, OutputStream body) throws IOException {
        StringBuilder text = new StringBuilder("id,day,price,note\n");
        for (long sent = 0; sent < bytes; text.setLength(0)) {
            while (text.length() < CHUNK_BYTES) {
                addRow(text);
            }
            body.write(text.toString().getBytes(US_ASCII));
            sent += text.length();
        }
    }

    private void addRow(StringBuilder text) {
        int day = random.nextInt(DAYS.size());
        int cents = random.nextInt(1_000_000);
        text.append(rows).append(',').append(DAYS.get(day)).append(',');
        text.append(cents / 100)
                .append('.')
                .append(cents / 10 % 10)
                .append(cents % 10)
                .append(",\"");
        int noteStart = text.length();
        for (int words = random.nextInt(4, 16); words > 0; words--) {
            text.append(WORDS.get(random.nextInt(WORDS.size()))).append(words > 1 ? ", " : ".");
        }
        sum += rows + day + cents + text.length() - noteStart;
        rows++;
        text.append("\"\n");
    }
}
