package io.reactivedata.connector;

/** What the engine offers a running read task. */
public interface ReadContext {
    /** Returns the most rows that a block should have. */
    int blockRows();

    /** Returns the size at which a block of wide rows should end early. */
    default long blockBytes() {
        return 2L << 20;
    }

    /**
     * Reports a row that cannot be read. If this returns, the row has been set aside and the task goes on without it.
     * It may block, so call it on the worker.
     *
     * @throws io.reactivedata.error.DataException if the run does not set bad rows aside, or has reached its limit
     */
    void reject(BadRow row);
}
