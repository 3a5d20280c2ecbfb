package io.reactivedata.internal.plan;

/** An operation that sees all its input before it emits a row. */
public interface Exchanging extends Op {
    /** Describes how rows get from the stage before to the operation's last. */
    String exchange();
}
