package io.reactivedata.files;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Increment;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.StreamTable;
import io.reactivedata.error.ReadException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** A {@link FollowedFolder} as one run sees it: each new file is an increment, once two looks have found it the same. */
record FolderStream(FollowedFolder source, Schema schema, OpenRequest opening) implements StreamTable {
    @Override
    public Flux<Increment> follow(ScanRequest request, Map<String, String> position) {
        Map<String, String> read = new HashMap<>(position);
        Set<InputFile> seenOnce = new HashSet<>();
        return list().flatMapMany(listing -> news(listing, read, seenOnce, request))
                .concatWith(Mono.delay(source.interval()).then(Mono.empty()))
                .repeat();
    }

    private Flux<Increment> news(
            Listing listing, Map<String, String> read, Set<InputFile> seenOnce, ScanRequest request) {
        Map<String, String> gone = new HashMap<>();
        read.keySet().forEach(path -> gone.put(path, ""));
        List<InputFile> unread = new ArrayList<>();
        for (InputFile file : listing.files()) {
            gone.remove(file.path());
            String version = read.get(file.path());
            if (version == null && (file.size() > 0 || source.files().readsEmptyFiles())) {
                unread.add(file);
            } else if (version != null && !version.equals(versionOf(file))) {
                throw new ReadException("Cannot follow " + file + ": it has changed since it was read."
                        + " Remove it, and put what is new in a file of another name");
            }
        }
        List<InputFile> settled = unread.stream().filter(seenOnce::contains).toList();
        seenOnce.clear();
        seenOnce.addAll(unread);
        read.keySet().removeAll(gone.keySet());
        settled.forEach(file -> read.put(file.path(), versionOf(file)));
        Flux<Increment> forgotten = gone.isEmpty() ? Flux.empty() : Flux.just(Increment.skipTo(gone));
        return forgotten.concatWith(increments(settled, listing, request));
    }

    @Override
    public Flux<Increment> replay(ScanRequest request, Map<String, String> from, Map<String, String> to) {
        return list().flatMapMany(listing -> {
            Map<String, String> missing = new TreeMap<>(from);
            List<InputFile> files = listing.files().stream()
                    .filter(file -> missing.remove(file.path(), versionOf(file)))
                    .toList();
            if (!missing.isEmpty()) {
                throw new ReadException(
                        "Cannot read " + missing.keySet().iterator().next()
                                + " again for the sinks that may lack it: it was changed or removed. Put it back");
            }
            return increments(files, listing, request);
        });
    }

    private Mono<Listing> list() {
        return Mono.fromSupplier(source::list).subscribeOn(Schedulers.boundedElastic());
    }

    private Flux<Increment> increments(List<InputFile> files, Listing listing, ScanRequest request) {
        return Flux.fromIterable(files)
                .concatMap(
                        file -> {
                            Map<String, String> version = Map.of(file.path(), versionOf(file));
                            return Mono.defer(() -> new TableOpener(
                                                    source.files(), new Listing(List.of(file), listing.root()), opening)
                                            .open())
                                    .subscribeOn(Schedulers.boundedElastic())
                                    .doOnNext(table -> refuseNewColumns(file, table.schema(), request))
                                    .flatMap(table -> table.scan(request))
                                    .map(tasks -> new Increment(tasks, version, version, 0));
                        },
                        0);
    }

    /** A plan that takes all columns, of a schema that nobody chose, would lose the new ones without a word. */
    private void refuseNewColumns(InputFile file, Schema found, ScanRequest request) {
        List<String> added =
                found.names().stream().filter(name -> !schema.contains(name)).toList();
        if (!added.isEmpty() && source.schema() == null && request.columns().size() == schema.size()) {
            throw new ReadException("Cannot follow " + file + ": it adds the columns " + added + " to " + schema.names()
                    + ". Remove it, or start a job that passes the wanted schema to follow");
        }
    }

    /** Never empty, which would remove the file from the position. */
    private static String versionOf(InputFile file) {
        return file.size() + " " + file.version();
    }
}
