package io.reactivedata.s3;

import java.lang.ref.Reference;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.async.AsyncRequestBody;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import tools.jackson.databind.JsonNode;

/** Sends the requests of one connection, and repeats those whose failure may pass. So each must be safe to repeat. */
record Requests(Client client, Patience patience) {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    /** Fails with a {@link RequestFailure}. */
    @SuppressWarnings("ReachabilityFenceUsage") // doOnTerminate is the finally of a Mono.
    <T> Mono<T> send(S3Path path, Function<S3AsyncClient, CompletableFuture<T>> request) {
        return Mono.fromCallable(client::sdk)
                .flatMap(sdk -> Mono.fromFuture(() -> request.apply(sdk))
                        .onErrorMap(failure -> RequestFailure.of(path, failure)))
                // The SDK fetches credentials on the thread that calls it.
                .subscribeOn(Threads.MAY_BLOCK)
                // A client that is out of reach is closed, so keep it in reach until it has answered.
                .doOnTerminate(() -> Reference.reachabilityFence(client))
                .retryWhen(Retry.backoff(patience.retries(), patience.firstPause())
                        .maxBackoff(LONGEST_PAUSE)
                        .filter(RequestFailure::mayPass)
                        .onRetryExhaustedThrow((spec, last) -> last.failure()));
    }

    Mono<HeadObjectResponse> head(S3Path path) {
        return send(
                        path,
                        sdk -> sdk.headObject(head -> head.bucket(path.bucket()).key(path.key())))
                .onErrorComplete(RequestFailure::isMissing);
    }

    /** Fetches a small object whole, or completes empty. */
    Mono<ResponseBytes<GetObjectResponse>> get(S3Path path) {
        return send(
                        path,
                        sdk -> sdk.getObject(
                                get -> get.bucket(path.bucket()).key(path.key()), AsyncResponseTransformer.toBytes()))
                .onErrorComplete(RequestFailure::isMissing);
    }

    /** Stores a small object on a condition, and returns its tag. */
    Mono<String> put(S3Path path, JsonNode content, Consumer<PutObjectRequest.Builder> condition) {
        return send(
                        path,
                        sdk -> sdk.putObject(
                                put -> put.bucket(path.bucket()).key(path.key()).applyMutation(condition),
                                AsyncRequestBody.fromString(content.toString())))
                .map(PutObjectResponse::eTag);
    }

    /** Deletes an object, if it has the given tag or none is given. */
    Mono<Void> delete(S3Path path, @Nullable String tag) {
        return send(
                        path,
                        sdk -> sdk.deleteObject(delete ->
                                delete.bucket(path.bucket()).key(path.key()).ifMatch(tag)))
                .onErrorComplete(RequestFailure::isOtherVersion)
                .then();
    }
}
