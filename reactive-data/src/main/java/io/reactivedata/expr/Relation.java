package io.reactivedata.expr;

import java.util.Locale;

/** The six comparisons, each as the outcomes of a three-way comparison that it accepts. */
enum Relation {
    LT(true, false, false),
    LE(true, true, false),
    EQ(false, true, false),
    NE(true, false, true),
    GE(false, true, true),
    GT(false, false, true);

    final boolean less;
    final boolean equal;
    final boolean greater;

    Relation(boolean less, boolean equal, boolean greater) {
        this.less = less;
        this.equal = equal;
        this.greater = greater;
    }

    static Relation of(String function) {
        return valueOf(function.toUpperCase(Locale.ROOT));
    }

    boolean accepts(int order) {
        return order == 0 ? equal : order < 0 ? less : greater;
    }

    /** Returns the relation that holds once the operands have changed sides. */
    Relation mirrored() {
        return switch (this) {
            case LT -> GT;
            case LE -> GE;
            case GE -> LE;
            case GT -> LT;
            case EQ, NE -> this;
        };
    }
}
