package io.reactivedata.text;

/** How a sink compresses text. Sources tell by a file's first bytes, whatever its name. */
public enum TextCompression {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst");

    private final String extension;

    TextCompression(String extension) {
        this.extension = extension;
    }

    /** Returns what the compression adds to a file's name. */
    public String extension() {
        return extension;
    }
}
