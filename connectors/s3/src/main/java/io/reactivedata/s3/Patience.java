package io.reactivedata.s3;

import java.io.Serializable;
import java.time.Duration;

/** How long a connection waits for a server, and other writers for it. */
record Patience(int retries, Duration firstPause, Duration leaseTerm) implements Serializable {
    static final Patience DEFAULT = new Patience(6, Duration.ofMillis(250), Duration.ofSeconds(30));
}
