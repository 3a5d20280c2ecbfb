package io.reactivedata.files;

import io.reactivedata.files.store.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Turns many small reads of a far-away file into few large ones. Each range that a format has announced is read through a
 * lane with a buffer of its own, and small neighbours share one. Other reads fetch the more ahead the longer they go on
 * in order. Nothing is fetched between reads, so a reader that has stalled holds no connection.
 */
final class ReadAhead {
    private static final int LEAST_FETCH_BYTES = 32 << 10;

    /** Receiving this much takes about as long as a further request. */
    private static final int LARGEST_GAP_BYTES = 128 << 10;

    private static final int FETCHES_AT_ONCE = 4;

    private final StoredFile file;
    private final int mostBytes;
    private final Lane elsewhere;
    private final NavigableMap<Long, Lane> lanes = new TreeMap<>();
    private long runStart;

    ReadAhead(StoredFile file, long size, int mostBytes) {
        this.file = file;
        this.mostBytes = mostBytes;
        this.elsewhere = new Lane(new ByteRange(0, size), 0);
    }

    /** Fetches the start of each range, or all of them if they fit, in place of those that were announced before. */
    synchronized void expect(List<ByteRange> ranges) throws IOException {
        lanes.clear();
        List<ByteRange> inOrder = ranges.stream()
                .filter(range -> range.length() > 0)
                .sorted(Comparator.comparingLong(ByteRange::start))
                .toList();
        long total = inOrder.stream().mapToLong(ByteRange::length).sum();
        long share = total <= mostBytes ? mostBytes : Math.max(LEAST_FETCH_BYTES, mostBytes / inOrder.size());
        long gapsLeft = mostBytes / 4;
        Lane open = null;
        for (ByteRange range : inOrder) {
            boolean small = range.length() <= share;
            long gap = open == null ? Long.MAX_VALUE : Math.max(0, range.start() - open.range.end());
            ByteRange covered = range;
            if (open != null && small && gap <= Math.min(LARGEST_GAP_BYTES, gapsLeft)) {
                gapsLeft -= gap;
                covered = new ByteRange(open.range.start(), Math.max(open.range.end(), range.end()));
            }
            Lane lane = new Lane(covered, small ? covered.length() : share);
            lanes.put(covered.start(), lane);
            open = small ? lane : null;
        }
        Io.await(Flux.fromIterable(lanes.values())
                .flatMap(lane -> lane.load(lane.range.start(), lane.fetchBytes), FETCHES_AT_ONCE)
                .then());
    }

    synchronized void read(long position, ByteBuffer into) throws IOException {
        int count = into.remaining();
        Map.Entry<Long, Lane> before = lanes.floorEntry(position);
        Lane lane =
                before != null && position + count <= before.getValue().range.end() ? before.getValue() : elsewhere;
        if (count > 0 && lane.held(position) < count) {
            Io.await(
                    lane.load(position, Math.max(count, lane.equals(elsewhere) ? aheadOf(position) : lane.fetchBytes)));
        }
        if (count > 0) {
            into.put(lane.bytes, (int) (position - lane.start), count);
        }
    }

    /** Half of what has been read in a row, so that at most a third of all is fetched in vain. */
    private long aheadOf(long position) {
        if (position < elsewhere.start || position > elsewhere.start + elsewhere.bytes.length) {
            runStart = position;
        }
        return Math.max(LEAST_FETCH_BYTES, Math.min((position - runStart) / 2, mostBytes / 2));
    }

    private final class Lane {
        final ByteRange range;
        final long fetchBytes;
        byte[] bytes = {};
        long start;

        Lane(ByteRange range, long fetchBytes) {
            this.range = range;
            this.fetchBytes = fetchBytes;
        }

        int held(long position) {
            return position < start ? 0 : (int) Math.max(0, start + bytes.length - position);
        }

        /** Always into a new array, since a fetch that was given up may still write to its own. */
        Mono<Void> load(long position, long wanted) {
            ByteBuffer next = ByteBuffer.wrap(new byte[Math.toIntExact(Math.min(wanted, range.end() - position))]);
            int kept = held(position);
            next.put(bytes, bytes.length - kept, kept);
            return file.read(position + kept, next).doOnSuccess(done -> {
                bytes = next.array();
                start = position;
            });
        }
    }
}
