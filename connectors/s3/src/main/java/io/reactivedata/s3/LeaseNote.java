package io.reactivedata.s3;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a lease's object holds.
 *
 * @param renewal makes each version differ, since a tag may be no more than a digest of the content
 * @param guarded the upload whose completion would be the holder's commit
 */
record LeaseNote(
        String holder,
        long renewal,
        Duration term,
        LocalProcess process,
        @Nullable Upload guarded) {
    /** The times in headers are whole seconds. */
    private static final Duration ROUNDING = Duration.ofSeconds(1);

    /** A note as the server has it, and its age by the server's clock alone. */
    record Stored(LeaseNote note, String tag, Duration age) {
        boolean hasLapsed() {
            return age.compareTo(note.term.plus(ROUNDING)) >= 0 || note.process.isKnownDead();
        }
    }

    static LeaseNote first(Duration term) {
        return new LeaseNote(UUID.randomUUID().toString(), 0, term, LocalProcess.CURRENT, null);
    }

    LeaseNote renewed(@Nullable Upload nowGuarded) {
        return new LeaseNote(holder, renewal + 1, term, process, nowGuarded == null ? guarded : nowGuarded);
    }

    static Mono<Stored> find(Requests requests, S3Path path) {
        return requests.get(path)
                .map(object -> new Stored(
                        parse(JsonMapper.shared().readTree(object.asByteArrayUnsafe())),
                        object.response().eTag(),
                        ageOf(object.response())))
                .onErrorMap(
                        failure -> failure instanceof JacksonException || failure instanceof IllegalArgumentException,
                        failure -> new IOException(path + " is not a lease that this version knows", failure));
    }

    private static Duration ageOf(GetObjectResponse response) {
        Instant now = response.sdkHttpResponse()
                .firstMatchingHeader("Date")
                .map(date -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from))
                .orElseGet(Instant::now);
        return Duration.between(response.lastModified(), now);
    }

    private static LeaseNote parse(JsonNode json) {
        return new LeaseNote(
                json.required("holder").stringValue(),
                json.required("renewal").longValue(),
                Duration.ofMillis(json.required("termMillis").longValue()),
                new LocalProcess(
                        json.required("place").stringValue(),
                        json.required("pid").longValue()),
                json.has("guarded") ? Upload.parse(json.required("guarded")) : null);
    }

    JsonNode toJson() {
        ObjectNode json = JsonMapper.shared().createObjectNode();
        json.put("holder", holder).put("renewal", renewal).put("termMillis", term.toMillis());
        json.put("place", process.place()).put("pid", process.pid());
        return guarded == null ? json : json.set("guarded", guarded.toJson());
    }
}
