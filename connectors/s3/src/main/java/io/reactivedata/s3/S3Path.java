package io.reactivedata.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.error.DataException;
import io.reactivedata.files.store.Store;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;

/** A bucket and a key in it, which is empty for the bucket itself. Nothing in a path is percent-decoded. */
record S3Path(String bucket, String key) {
    private static final String SCHEME = "s3://";
    private static final int MAX_KEY_BYTES = 1024;
    private static final Pattern BUCKET = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{1,253}[A-Za-z0-9]");

    /** Checks what a user wrote. */
    static S3Path parse(String uri) {
        if (!uri.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw new DataException(
                    "Cannot reach " + Store.shown(uri) + " through an S3 connection: write s3://bucket/key");
        }
        S3Path path = of(uri.replaceFirst("(?<=[^/:])/+$", ""));
        if (!BUCKET.matcher(path.bucket).matches()) {
            throw new DataException("Cannot use an s3:// path that does not start with a bucket's name. "
                    + "Write s3://bucket/key, and give keys and an endpoint to an S3Connection");
        }
        // Servers and proxies differ on what these mean, and they could lead out of a folder that a catalog allows.
        if (Arrays.stream(path.key.split("/", -1)).anyMatch(name -> name.equals(".") || name.equals(".."))) {
            throw new DataException("Cannot use " + path + ": write it without . and .. as names");
        }
        return path;
    }

    static S3Path of(String path) {
        int slash = path.indexOf('/', SCHEME.length());
        return slash < 0
                ? new S3Path(path.substring(SCHEME.length()), "")
                : new S3Path(path.substring(SCHEME.length(), slash), path.substring(slash + 1));
    }

    S3Path withKey(String other) {
        return new S3Path(bucket, other);
    }

    /** Returns how the keys in this folder start. */
    String prefix() {
        return key.isEmpty() ? "" : key + "/";
    }

    S3Path parent() {
        return withKey(key.substring(0, Math.max(0, key.lastIndexOf('/'))));
    }

    boolean fits() {
        return key.getBytes(UTF_8).length <= MAX_KEY_BYTES;
    }

    void requireFits() throws IOException {
        if (!fits()) {
            throw new IOException(
                    "the key of " + this + " is longer than the " + MAX_KEY_BYTES + " bytes that S3 allows");
        }
    }

    @Override
    public String toString() {
        return SCHEME + bucket + (key.isEmpty() ? "" : "/" + key);
    }
}
