package io.reactivedata.text.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.reactivedata.error.ReadException;
import io.reactivedata.text.TextCompression;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * How text is stored.
 *
 * @param markBytes the length of the byte order mark
 * @param stated whether a mark or the user named the charset
 */
record TextForm(TextCompression compression, String charset, int markBytes, boolean stated) implements Serializable {
    private static final int SIGNATURE_BYTES = 10;
    private static final String GZIP = "\u001f\u008b";
    private static final Pattern ZSTD = Pattern.compile("\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18");

    /** The mark of UTF-32LE starts with that of UTF-16LE, so the order matters. */
    private static final List<Map.Entry<String, String>> MARKS = List.of(
            Map.entry("\u00ef\u00bb\u00bf", "UTF-8"),
            Map.entry("\u00ff\u00fe\0\0", "UTF-32LE"),
            Map.entry("\0\0\u00fe\u00ff", "UTF-32BE"),
            Map.entry("\u00ff\u00fe", "UTF-16LE"),
            Map.entry("\u00fe\u00ff", "UTF-16BE"));

    private static final Pattern BARE_UTF_16LE = Pattern.compile("([^\\x00]\\x00){2}");
    private static final Pattern BARE_UTF_16BE = Pattern.compile("(\\x00[^\\x00]){2}");

    private static final Map<Pattern, String> NOT_TEXT = Map.of(
            Pattern.compile("PAR1[\\x15\\x19]"), "a Parquet file. Use Parquet.source",
            Pattern.compile("PK\\x03\\x04"), "a zip archive or an Excel workbook. Unpack it, or save it as text",
            Pattern.compile("\\xd0\\xcf\\x11\\xe0"), "an Excel workbook or other Office file. Save it as text",
            Pattern.compile("BZh[1-9]1AY&SY"), "compressed with bzip2. Use gzip or zstd",
            Pattern.compile("\\xfd7zXZ"), "compressed with xz. Use gzip or zstd",
            Pattern.compile("\\x04\\x22\\x4d\\x18"), "compressed with LZ4. Use gzip or zstd",
            Pattern.compile("\\x1f\\x8b|" + ZSTD), "compressed twice. Unpack it once");

    static TextForm detect(RawInput input, TextOptions options) throws IOException {
        String signature = signature(input, TextCompression.NONE, options);
        TextCompression compression = compressionOf(signature);
        if (compression != TextCompression.NONE) {
            signature = signature(input, compression, options);
        }
        for (Map.Entry<String, String> mark : MARKS) {
            if (signature.startsWith(mark.getKey())) {
                return new TextForm(compression, mark.getValue(), mark.getKey().length(), true);
            }
        }
        requireText(input.name(), signature);
        Charset given = options.encoding();
        return new TextForm(compression, given == null ? guessCharset(signature) : given.name(), 0, given != null);
    }

    /** Returns the first bytes, a character for each. */
    private static String signature(RawInput input, TextCompression compression, TextOptions options)
            throws IOException {
        try (InputStream stream = decompressed(input, compression, options)) {
            return new String(stream.readNBytes(SIGNATURE_BYTES), ISO_8859_1);
        }
    }

    private static TextCompression compressionOf(String signature) {
        if (signature.startsWith(GZIP)) {
            return TextCompression.GZIP;
        }
        return ZSTD.matcher(signature).lookingAt() ? TextCompression.ZSTD : TextCompression.NONE;
    }

    private static void requireText(String name, String signature) {
        NOT_TEXT.forEach((start, what) -> {
            if (start.matcher(signature).lookingAt()) {
                throw new ReadException("Cannot read " + name + " as text: it is " + what);
            }
        });
    }

    private static String guessCharset(String signature) {
        if (BARE_UTF_16LE.matcher(signature).lookingAt()) {
            return "UTF-16LE";
        }
        return BARE_UTF_16BE.matcher(signature).lookingAt() ? "UTF-16BE" : UTF_8.name();
    }

    private static InputStream decompressed(RawInput input, TextCompression compression, TextOptions options)
            throws IOException {
        InputStream raw = input.stream(0);
        return switch (compression) {
            case NONE -> raw;
            case GZIP -> new ExpansionLimit(new GzipStream(raw), options.maxDecompressedBytes());
            case ZSTD -> new ExpansionLimit(new ZstdInputStreamNoFinalizer(raw), options.maxDecompressedBytes());
        };
    }

    /** Tells whether the stored bytes are the text, so that it can be read from any offset. */
    boolean isPlain() {
        return compression == TextCompression.NONE && isUtf8();
    }

    private boolean isUtf8() {
        return charset.equals(UTF_8.name());
    }

    /** Opens the text from its start, as UTF-8 without a mark. */
    InputStream decode(RawInput input, TextOptions options) throws IOException {
        InputStream bytes = decompressed(input, compression, options);
        try {
            bytes.skipNBytes(markBytes);
            return isUtf8() ? bytes : new Utf8Transcoder(bytes, Charset.forName(charset));
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }
}
