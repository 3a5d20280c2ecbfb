package io.reactivedata.internal.operator;

import org.jspecify.annotations.Nullable;

/**
 * An operator that keeps something from one epoch of a stream to the next. It is applied anew to the rows of each epoch,
 * and these calls come between those. On bounded rows none comes, and it holds nothing back at their end.
 */
public interface Stateful {
    /** Makes it keep its state at the end of each input, starting from what an earlier run has saved, if one has. */
    void carryOn(byte @Nullable [] saved);

    /** Says that the next epoch is a replay, and must emit what it did when it ended with this state. */
    void repeatUpTo(byte[] saved);

    /** Says that no rows follow the next epoch, which must emit all that is held. */
    void flush();

    /** Returns the state. Checkpoints store it, so every later release must be able to read it. */
    byte[] save();
}
