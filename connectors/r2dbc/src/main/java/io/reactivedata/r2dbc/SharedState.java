package io.reactivedata.r2dbc;

import java.io.Closeable;
import reactor.core.publisher.Mono;

/** Keeps one state of a database for all ranges of a read, so that a row cannot slip from one into another. */
final class SharedState implements Closeable {
    private final Mono<Session> session;
    private final Mono<String> name;

    SharedState(Database database) {
        session = Session.open(database).cache();
        name = session.flatMap(open -> open.dialect().exportState(open)).cache();
    }

    /** Gives the name under which others can read the state, or nothing if the database cannot share one. */
    Mono<String> name() {
        return name;
    }

    @Override
    public void close() {
        name.onErrorComplete()
                .then(session)
                .flatMap(Session::close)
                .onErrorComplete()
                .subscribe();
    }
}
