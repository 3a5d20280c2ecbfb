package io.reactivedata.internal.flow;

import io.reactivedata.internal.monitor.OperatorMeter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** What one run has under way and has reserved, and whether it has stopped. All views of a {@link Scope} share it. */
final class Holdings {
    private final Set<Scope.Activity> activities = new HashSet<>();
    private final Set<Reservation> reservations = ConcurrentHashMap.newKeySet();
    private final Sinks.Empty<Void> quiet = Sinks.empty();
    private volatile boolean stopped;

    synchronized Reservation reserve(MemoryBudget budget, String owner, OperatorMeter meter) {
        Reservation reservation = new Reservation(budget, owner, meter, reservations::remove);
        if (stopped) {
            reservation.close();
        } else {
            reservations.add(reservation);
        }
        return reservation;
    }

    synchronized boolean enter(Scope.Activity activity) {
        return !stopped && activities.add(activity);
    }

    void leave(Scope.Activity activity) {
        boolean last;
        synchronized (this) {
            last = activities.remove(activity) && stopped && activities.isEmpty();
        }
        if (last) {
            becomeQuiet();
        }
    }

    boolean isStopped() {
        return stopped;
    }

    Mono<Void> stop() {
        List<Scope.Activity> running;
        synchronized (this) {
            stopped = true;
            running = List.copyOf(activities);
        }
        running.forEach(Scope.Activity::stop);
        if (running.isEmpty()) {
            becomeQuiet();
        }
        return quiet.asMono();
    }

    private void becomeQuiet() {
        reservations.forEach(Reservation::close);
        Sinks.EmitResult unused = quiet.tryEmitEmpty();
    }
}
