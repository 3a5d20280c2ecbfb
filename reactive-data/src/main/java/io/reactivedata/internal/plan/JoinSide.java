package io.reactivedata.internal.plan;

/** An input of a join. */
public enum JoinSide {
    LEFT,
    RIGHT;

    public JoinSide other() {
        return pick(RIGHT, LEFT);
    }

    /** Returns this side's of two things. */
    public <T> T pick(T left, T right) {
        return this == LEFT ? left : right;
    }
}
