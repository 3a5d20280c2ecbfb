package io.reactivedata.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/** Spells the version of a file: its size, and its {@code ETag}, else its {@code Last-Modified}, else its digest. */
final class Versions {
    private static final String DIGEST = "sha-256 ";

    private Versions() {}

    static Optional<String> validatorOf(Response response) {
        return Optional.ofNullable(response.headers().get(HttpHeaderNames.ETAG))
                .or(() -> Optional.ofNullable(response.headers().get(HttpHeaderNames.LAST_MODIFIED)));
    }

    static String of(String validator, long bytes) {
        return validator + ", " + bytes + " bytes";
    }

    static String ofDigest(byte[] digest, long bytes) {
        return of(DIGEST + HexFormat.of().formatHex(digest), bytes);
    }

    /** Tells whether only all of a file's bytes show that it is of this version. */
    static boolean isDigest(String version) {
        return version.startsWith(DIGEST);
    }

    static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }

    static Failure changed() {
        return new Failure("it was changed after this run began to read it. Run again to read the new data");
    }
}
