package io.reactivedata.s3;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import software.amazon.awssdk.core.async.AsyncRequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The steps of multipart uploads. Each takes the path of the staged file, where the upload's note is. */
record Uploads(Requests requests) {
    private static final String TOKEN = "reactive-data-upload";

    /** The note comes first, so that a crash at no moment leaves an upload that nobody knows of. */
    Mono<Upload> create(S3Path staged, String key) {
        Upload planned = Upload.planned(key);
        Mono<CreateMultipartUploadResponse> creation = requests.send(
                staged.withKey(key),
                sdk -> sdk.createMultipartUpload(
                        create -> create.bucket(staged.bucket()).key(key).metadata(Map.of(TOKEN, planned.token()))));
        return note(staged, planned)
                .then(creation)
                .map(created -> planned.created(created.uploadId()))
                .delayUntil(upload -> note(staged, upload));
    }

    /** Returns the part's tag. */
    Mono<String> send(S3Path staged, Upload upload, int number, ByteBuffer[] bytes) {
        return requests.send(
                        staged.withKey(upload.key()),
                        sdk -> sdk.uploadPart(
                                part -> part.bucket(staged.bucket())
                                        .key(upload.key())
                                        .uploadId(upload.id())
                                        .partNumber(number),
                                AsyncRequestBody.fromByteBuffersUnsafe(bytes)))
                .map(UploadPartResponse::eTag)
                .onErrorMap(RequestFailure::isMissing, failure -> aborted(staged, upload));
    }

    Mono<Void> note(S3Path staged, Upload upload) {
        return requests.put(staged, upload.toJson(), always -> {}).then();
    }

    Mono<Upload> find(S3Path staged) {
        return requests.get(staged)
                .map(note -> Upload.parse(JsonMapper.shared().readTree(note.asByteArrayUnsafe())))
                .onErrorMap(
                        failure -> failure instanceof JacksonException || failure instanceof IllegalArgumentException,
                        failure -> new IOException(staged + " cannot be used: " + failure.getMessage(), failure));
    }

    /** Makes the object appear, unless this upload has done so before. */
    Mono<Void> complete(S3Path staged, Upload upload, S3Path path, boolean onlyIfAbsent) {
        if (!upload.isFinished() || !staged.withKey(upload.key()).equals(path)) {
            return Mono.error(new IOException(staged + " is not a finished upload of " + path));
        }
        List<CompletedPart> parts = IntStream.range(0, upload.tags().size())
                .mapToObj(i -> CompletedPart.builder()
                        .partNumber(i + 1)
                        .eTag(upload.tags().get(i))
                        .build())
                .toList();
        return requests.send(
                        path,
                        sdk -> sdk.completeMultipartUpload(complete -> complete.bucket(path.bucket())
                                .key(path.key())
                                .uploadId(upload.id())
                                .ifNoneMatch(onlyIfAbsent ? "*" : null)
                                .multipartUpload(all -> all.parts(parts))))
                .then()
                // An attempt whose answer was lost, or another writer, may have completed it.
                .onErrorResume(
                        failure -> !RequestFailure.mayPass(failure),
                        failure -> requests.head(path)
                                .filter(object ->
                                        upload.token().equals(object.metadata().get(TOKEN)))
                                .switchIfEmpty(Mono.error(
                                        RequestFailure.isMissing(failure) ? aborted(staged, upload) : failure))
                                .then());
    }

    /** Tells whether the server still has any part of an upload. */
    Mono<Boolean> hasParts(S3Path path, String id) {
        return requests.send(
                        path,
                        sdk -> sdk.listParts(list ->
                                list.bucket(path.bucket()).key(path.key()).uploadId(id)))
                .map(found -> !found.parts().isEmpty())
                .onErrorReturn(RequestFailure::isMissing, false);
    }

    /** Once this completes the upload has either been completed, or never will be. */
    Mono<Void> abort(S3Path staged, Upload upload) {
        S3Path path = staged.withKey(upload.key());
        Flux<String> ids = upload.id().isEmpty() ? emptyUploadsOf(path) : Flux.just(upload.id());
        return ids.concatMap(id -> requests.send(
                                path,
                                sdk -> sdk.abortMultipartUpload(abort -> abort.bucket(path.bucket())
                                        .key(path.key())
                                        .uploadId(id)))
                        .onErrorComplete(RequestFailure::isMissing))
                .then();
    }

    /** An upload whose id was never noted has no parts, unlike that of a live writer of the same key. */
    private Flux<String> emptyUploadsOf(S3Path path) {
        return requests.send(
                        path,
                        sdk -> sdk.listMultipartUploads(
                                list -> list.bucket(path.bucket()).prefix(path.key())))
                .flatMapIterable(found -> found.uploads())
                .filter(found -> found.key().equals(path.key()))
                .map(MultipartUpload::uploadId)
                .filterWhen(id -> hasParts(path, id).map(has -> !has));
    }

    private static IOException aborted(S3Path staged, Upload upload) {
        return new IOException("the upload of " + staged.withKey(upload.key())
                + " has been aborted, by a writer that took this one for dead or by a lifecycle rule of the bucket");
    }
}
