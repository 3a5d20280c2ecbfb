package io.reactivedata.s3;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Copies the body of a response straight into the rest of a buffer, from its start again if the SDK retries. */
final class RangeReceiver implements AsyncResponseTransformer<GetObjectResponse, GetObjectResponse> {
    private final ByteBuffer into;
    private volatile CompletableFuture<GetObjectResponse> outcome = new CompletableFuture<>();
    private volatile @Nullable GetObjectResponse response;

    RangeReceiver(ByteBuffer into) {
        this.into = into;
    }

    @Override
    public CompletableFuture<GetObjectResponse> prepare() {
        outcome = new CompletableFuture<>();
        return outcome;
    }

    @Override
    public void onResponse(GetObjectResponse head) {
        response = head;
    }

    @Override
    public void onStream(SdkPublisher<ByteBuffer> body) {
        CompletableFuture<GetObjectResponse> attempt = outcome;
        GetObjectResponse head = requireNonNull(response);
        ByteBuffer rest = into.slice();
        if (!Objects.equals(head.contentLength(), (long) rest.remaining())) {
            // Not what was asked for, as the caller will see from the head.
            attempt.complete(head);
            Flux.from(body).subscribe(null, ignored -> {}).dispose();
            return;
        }
        Flux.from(body).subscribe(rest::put, attempt::completeExceptionally, () -> {
            if (rest.hasRemaining()) {
                attempt.completeExceptionally(new EOFException("The response ended early"));
            } else {
                attempt.complete(head);
            }
        });
    }

    @Override
    public void exceptionOccurred(Throwable error) {
        outcome.completeExceptionally(error);
    }
}
