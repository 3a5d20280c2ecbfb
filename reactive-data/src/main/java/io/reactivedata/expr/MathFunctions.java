package io.reactivedata.expr;

/** The functions of {@link Expr} on numbers. Those that give a double follow IEEE 754: the root of -1 is NaN. */
public sealed interface MathFunctions permits Expr {
    default Expr abs() {
        return Call.of("abs", this);
    }

    /** Returns the int -1, 0 or 1; for NaN, 0. */
    default Expr sign() {
        return Call.of("sign", this);
    }

    /** Rounds to a whole number, halves away from zero. */
    default Expr round() {
        return round(0);
    }

    /**
     * Rounds to some digits after the point, or before it if they are negative; halves go away from zero. A float or double is
     * scaled in binary, so 1.005 rounds to 1.0 at two digits: cast it to a decimal first to get 1.01.
     */
    default Expr round(int digits) {
        return Call.of("round", this, digits);
    }

    default Expr floor() {
        return Call.of("floor", this);
    }

    default Expr ceil() {
        return Call.of("ceil", this);
    }

    default Expr sqrt() {
        return Call.of("sqrt", this);
    }

    default Expr pow(Object exponent) {
        return Call.of("pow", this, exponent);
    }

    default Expr exp() {
        return Call.of("exp", this);
    }

    /** Returns the natural logarithm. */
    default Expr ln() {
        return Call.of("ln", this);
    }

    default Expr log10() {
        return Call.of("log10", this);
    }

    default Expr isNaN() {
        return Call.of("isNaN", this);
    }

    /** Returns the lesser of two values of any type that has an order. If one is null, it is the other. */
    default Expr least(Object other) {
        return Call.of("least", this, other);
    }

    /** Returns the greater of two values of any type that has an order. If one is null, it is the other. */
    default Expr greatest(Object other) {
        return Call.of("greatest", this, other);
    }
}
