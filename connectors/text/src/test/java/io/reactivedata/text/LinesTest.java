package io.reactivedata.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.reactivedata.block.Block;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.error.ReadException;
import io.reactivedata.test.Connectors;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
    @TempDir
    Path folder;

    private LinesSource file(byte[]... parts) throws IOException {
        return Lines.source(Files.write(folder.resolve("log"), join(parts)).toString());
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(utf8(text));
        }
        return bytes.toByteArray();
    }

    private static List<Object> lines(Source source) {
        return Connectors.rows(source).stream().map(row -> row.get("line")).toList();
    }

    private static void assertRefused(Source source, String... parts) {
        assertThatThrownBy(() -> lines(source))
                .isInstanceOf(ReadException.class)
                .hasMessageContainingAll(parts);
    }

    @Test
    void linesAndTheirNumbersAreTheSameWhereverAFileIsCut() throws IOException {
        Random random = new Random(1);
        List<String> parts = List.of("\n", "\r", "\r\n", "a", "é", "a longer stretch of text");
        for (int round = 0; round < 300; round++) {
            String text = random.ints(1 + random.nextInt(60), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            Table table = Connectors.open(file(utf8(text)).pieceBytes(1 + random.nextInt(40)));
            List<Block> blocks = Connectors.blocks(
                    Connectors.scan(table, new ScanRequest(table.schema(), List.of(), Long.MAX_VALUE, 0, true)), 3);

            assertThat(Connectors.rows(blocks))
                    .map(row -> row.get(0))
                    .isEqualTo(text.lines().toList());
            assertThat(blocks.stream()
                            .flatMap(block -> IntStream.range(0, block.rowCount())
                                    .mapToObj(block.origins().orElseThrow()::line)))
                    .isEqualTo(LongStream.rangeClosed(1, text.lines().count())
                            .boxed()
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkDecidesTheEncoding(String charset) throws IOException {
        String line = "a😀é".repeat(10_000);
        byte[] text = ("\uFEFF" + line + "\nb").getBytes(Charset.forName(charset));
        assertThat(lines(file(text).encoding(ISO_8859_1))).containsExactly(line, "b");
    }

    @Test
    void guessesEncodingsWithoutAMark() throws IOException {
        assertThat(lines(file("ab\nç".getBytes(UTF_16LE)))).containsExactly("ab", "ç");
        assertThat(lines(file(utf8("é\n"), "é".getBytes(ISO_8859_1)))).containsExactly("é", "é");
    }

    @Test
    void aStatedEncodingIsKeptTo() throws IOException {
        Charset japanese = Charset.forName("Shift_JIS");
        assertThat(lines(file("表\n示".getBytes(japanese)).encoding(japanese))).containsExactly("表", "示");
        assertRefused(file("a\né".getBytes(ISO_8859_1)).encoding(UTF_8), "line 2", "encoding");
        assertRefused(file(utf8("é")).encoding(Charset.forName("US-ASCII")), "log", "US-ASCII", "encoding");
    }

    @Test
    void readsEveryMemberOrFrameWhateverTheName() throws IOException {
        assertThat(lines(file(gzip("a\nb"), gzip(""), gzip("c\n"), new byte[5])))
                .containsExactly("a", "bc");
        assertThat(lines(file(Zstd.compress(utf8("a\nb")), Zstd.compress(utf8("c")))))
                .containsExactly("a", "bc");
    }

    @Test
    void passesTheOptionalFieldsOfAGzipHeader() throws IOException {
        byte[] plain = gzip("a");
        byte[] header = HexFormat.of().parseHex("1f8b081e" + "000000000003" + "02000000" + "6e00" + "6300" + "0000");
        assertThat(lines(file(header, Arrays.copyOfRange(plain, 10, plain.length))))
                .containsExactly("a");
    }

    @Test
    void compressedDataThatIsCutShortOrDamagedIsAnError() throws IOException {
        for (byte[] member : List.of(gzip("one\ntwo\n"), Zstd.compress(utf8("one\ntwo\n")))) {
            for (int kept = 1; kept < member.length; kept++) {
                assertRefused(file(member, Arrays.copyOf(member, kept)), "log", "damaged or cut short");
            }
            assertRefused(file(member, utf8("three\n")), "log", "damaged");
        }
    }

    @Test
    void namesFormatsThatAreNoText() throws IOException {
        assertRefused(file(utf8("PK\3\4....")), "Excel");
        assertRefused(file(utf8("PAR1\025\4")), "Parquet.source");
    }

    @Test
    void limitsAreAdjustable() throws IOException {
        LinesSource source = file(gzip("a\n" + "b".repeat(1000) + "\r\n"));
        assertRefused(source.maxRowBytes(900), "line 2", "maxRowBytes");
        assertRefused(source.maxDecompressedBytes(900), "maxDecompressedBytes");
        assertThat(lines(source.maxRowBytes(1000).maxDecompressedBytes(1004))).hasSize(2);
    }

    @Test
    void aStreamMayBeOpenedOftenButReadOnce() throws IOException {
        Source source = Lines.source("upload").from(new ByteArrayInputStream(gzip("a\nb\n")));
        assertThat(source.isRepeatable()).isFalse();
        assertThat(Connectors.open(source).schema().names()).containsExactly("line");
        assertThat(lines(source)).containsExactly("a", "b");
        assertRefused(source, "upload", "only once");
    }
}
