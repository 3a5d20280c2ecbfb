package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Reads the partitions that a consumer group deals to this member, and commits what the sinks have. Rows in flight stay
 * with the run when their partition is taken away, and its next owner reads them too.
 */
final class GroupShare implements Assignment, ConsumerRebalanceListener {
    private record Acknowledgement(Map<Integer, Long> offsets, Sinks.Empty<Void> stored) {}

    private final Topic topic;
    private final Offsets from;
    private final KafkaConsumer<?, ?> consumer;
    private final TopicAdmin admin;
    private final Map<Integer, Long> reached;
    private final Map<Integer, Long> starts = new HashMap<>();
    private final Map<Integer, Long> uncommitted = new HashMap<>();
    private final List<Acknowledgement> waiting = new ArrayList<>();
    private @Nullable Throwable ending;

    GroupShare(Topic topic, Offsets from, KafkaConsumer<?, ?> consumer, TopicAdmin admin, Map<Integer, Long> reached) {
        this.topic = topic;
        this.from = from;
        this.consumer = consumer;
        this.admin = admin;
        this.reached = reached;
    }

    @Override
    public Map<Integer, Long> cover(List<Integer> partitions) {
        if (consumer.subscription().isEmpty()) {
            // The earliest offsets move on, so they are looked up when they are needed.
            if (!from.equals(Offsets.earliest())) {
                chooseStarts(partitions);
            }
            consumer.subscribe(List.of(topic.name()), this);
        }
        return Map.of();
    }

    /** Only a new group has a choice. To one with a position, a partition without one is new, and wanted whole. */
    private void chooseStarts(List<Integer> partitions) {
        Set<TopicPartition> all = partitions.stream().map(topic::partition).collect(Collectors.toSet());
        if (consumer.committed(all).values().stream().anyMatch(Objects::nonNull)) {
            return;
        }
        starts.putAll(from.asStart(topic, admin, partitions));
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        starts.forEach((number, start) -> offsets.put(topic.partition(number), new OffsetAndMetadata(start)));
        try {
            // Joining can take seconds, in which a stop would leave the next run to choose anew.
            consumer.commitSync(offsets);
        } catch (CommitFailedException | RebalanceInProgressException groupHasMembers) {
            // Then each stores the starts of the partitions that it is dealt.
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        if (partitions.isEmpty()) {
            return;
        }
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(Set.copyOf(partitions));
        Map<Integer, Long> earliest = admin.earliest(
                partitions.stream().map(TopicPartition::partition).toList());
        for (TopicPartition partition : partitions) {
            int number = partition.partition();
            OffsetAndMetadata known = committed.get(partition);
            long start =
                    known != null ? known.offset() : starts.getOrDefault(number, requireNonNull(earliest.get(number)));
            if (known == null) {
                // Otherwise the next owner would look up "latest" anew, and pass over what came between.
                uncommitted.putIfAbsent(number, start);
            } else if (uncommitted.getOrDefault(number, start) <= start) {
                uncommitted.remove(number);
            }
            // What this run has already taken is on its way to the sinks.
            consumer.seek(partition, reached.merge(number, start, Math::max));
        }
        // The poll that is under way may be one that wants no messages. The next one that does resumes them.
        consumer.pause(partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        // The last chance to spare the next owner some duplicates.
        if (ending() == null) {
            betweenPolls();
        }
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        // They have another owner already, so it is too late to commit.
    }

    @Override
    public synchronized Mono<Void> acknowledge(Map<Integer, Long> offsets) {
        if (ending != null) {
            return Mono.error(ending);
        }
        Acknowledgement added = new Acknowledgement(offsets, Sinks.empty());
        waiting.add(added);
        return added.stored().asMono();
    }

    @Override
    public void betweenPolls() {
        List<Acknowledgement> taken = waiting();
        taken.forEach(
                next -> next.offsets().forEach((partition, offset) -> uncommitted.merge(partition, offset, Math::max)));
        if (commit()) {
            forget(taken.size());
            taken.forEach(next -> next.stored().emitEmpty(Sinks.EmitFailureHandler.FAIL_FAST));
        }
    }

    /** Commits for the partitions that are this member's, and tells whether that is settled or must wait for a poll. */
    private boolean commit() {
        if (uncommitted.isEmpty()) {
            return true;
        }
        Map<TopicPartition, OffsetAndMetadata> owned = new HashMap<>();
        for (TopicPartition partition : consumer.assignment()) {
            Long offset = uncommitted.get(partition.partition());
            if (offset != null) {
                owned.put(partition, new OffsetAndMetadata(offset));
            }
        }
        try {
            if (!owned.isEmpty()) {
                consumer.commitSync(owned);
            }
        } catch (RebalanceInProgressException | CommitFailedException e) {
            return false;
        }
        // The others are committed if they come back, as they often do in the same rebalance.
        owned.keySet().forEach(partition -> uncommitted.remove(partition.partition()));
        return true;
    }

    private synchronized List<Acknowledgement> waiting() {
        return List.copyOf(waiting);
    }

    private synchronized void forget(int count) {
        waiting.subList(0, count).clear();
    }

    private synchronized @Nullable Throwable ending() {
        return ending;
    }

    @Override
    public void end(Throwable cause) {
        synchronized (this) {
            ending = cause;
        }
        waiting().forEach(next -> next.stored().emitError(cause, Sinks.EmitFailureHandler.FAIL_FAST));
    }
}
