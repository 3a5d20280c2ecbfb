package io.reactivedata.s3;

import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Lists a folder as one run of keys, a page at a time, so that a thousand partitions take a few requests and not a thousand.
 * A page that ends in a folder which is not wanted is followed by one that starts after it.
 */
final class ObjectListing {
    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    private final Requests requests;
    private final S3Path folder;
    private final Predicate<String> descend;
    /** Whether each folder that has been reported is entered, by its prefix. */
    private final Map<String, Boolean> entered = new HashMap<>();

    private final Set<String> skipped = new HashSet<>();

    private ObjectListing(Requests requests, S3Path folder, Predicate<String> descend) {
        this.requests = requests;
        this.folder = folder;
        this.descend = descend;
    }

    static Flux<StoreEntry> of(Requests requests, S3Path folder, Predicate<String> descend) {
        return Flux.defer(() -> {
            ObjectListing listing = new ObjectListing(requests, folder, descend);
            return listing.page(first -> {}).expand(Page::next).concatMapIterable(Page::entries, 1);
        });
    }

    static Mono<Boolean> hasAny(Requests requests, S3Path folder) {
        return new ObjectListing(requests, folder, below -> false)
                .page(first -> first.maxKeys(1))
                .map(page -> !page.isBlank());
    }

    private record Page(List<StoreEntry> entries, boolean isBlank, Mono<Page> next) {}

    private Mono<Page> page(Consumer<ListObjectsV2Request.Builder> where) {
        // A key may hold characters that XML cannot.
        return requests.send(
                        folder,
                        sdk -> sdk.listObjectsV2(list -> list.bucket(folder.bucket())
                                .prefix(folder.prefix())
                                .encodingType(EncodingType.URL)
                                .applyMutation(where)))
                .map(this::read);
    }

    private Page read(ListObjectsV2Response response) {
        List<StoreEntry> entries = new ArrayList<>();
        String unwanted = null;
        for (S3Object object : response.contents()) {
            unwanted = enterFoldersOf(object.key(), entries);
            // Some tools keep a folder as an empty object with a slash at its end.
            if (unwanted == null && !object.key().endsWith("/")) {
                entries.add(ObjectFile.entry(folder.withKey(object.key()), object.size(), object.eTag()));
            }
        }
        boolean more = Boolean.TRUE.equals(response.isTruncated());
        return new Page(
                entries, response.contents().isEmpty() && !more, more ? pageAfter(response, unwanted) : Mono.empty());
    }

    private Mono<Page> pageAfter(ListObjectsV2Response response, @Nullable String unwanted) {
        if (unwanted != null && skipped.add(unwanted)) {
            return page(next -> next.startAfter(unwanted + LAST_CHARACTER));
        }
        String token = response.nextContinuationToken();
        return token == null
                ? Mono.error(new IOException("the server cut its listing short without saying how to go on"))
                : page(next -> next.continuationToken(token));
    }

    /** Reports the new folders on the way to a key, and returns the prefix of the first that is not entered. */
    private @Nullable String enterFoldersOf(String key, List<StoreEntry> entries) {
        for (int slash = key.indexOf('/', folder.prefix().length()); slash >= 0; slash = key.indexOf('/', slash + 1)) {
            String prefix = key.substring(0, slash + 1);
            if (!entered.containsKey(prefix)) {
                String path = folder.withKey(key.substring(0, slash)).toString();
                entries.add(new StoreEntry(path, StoreEntry.Kind.FOLDER, 0, ""));
                entered.put(prefix, descend.test(path));
            }
            if (!entered.getOrDefault(prefix, false)) {
                return prefix;
            }
        }
        return null;
    }
}
