package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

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

    /** Rounds to some digits after the point, or before it if they are negative; halves go away from zero. */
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

    /** How these functions are computed. It has nothing to call. */
    final class Kernels {
        /** From here on a double has no fraction. */
        private static final double WHOLE = 0x1p52;

        private Kernels() {}

        static Optional<Node> bind(Operands call) {
            // StrictMath gives the same bits on every machine.
            return Optional.ofNullable(
                    switch (call.function()) {
                        case "abs" -> LetNode.bind(call.expectNumber(0), Kernels::abs);
                        case "sign" -> sign(call.expectNumber(0));
                        case "round" -> round(call.expectNumber(0), call.constant(1, Integer.class));
                        case "floor" -> toWhole(call.expectNumber(0), Math::floor, RoundingMode.FLOOR);
                        case "ceil" -> toWhole(call.expectNumber(0), Math::ceil, RoundingMode.CEILING);
                        case "sqrt" -> onDoubles(call, DataType.DOUBLE, Math::sqrt);
                        case "pow" -> pow(call.expectNumber(0).expectNumber(1));
                        case "exp" -> onDoubles(call, DataType.DOUBLE, StrictMath::exp);
                        case "ln" -> onDoubles(call, DataType.DOUBLE, StrictMath::log);
                        case "log10" -> onDoubles(call, DataType.DOUBLE, StrictMath::log10);
                        case "isNaN" ->
                            Arithmetic.asDoubles(call.expectNumber(0)).total(DataType.BOOLEAN, Kernels::isNaN);
                        case "least" -> LetNode.bind(call, pair -> extreme(pair, Relation.LE));
                        case "greatest" -> LetNode.bind(call, pair -> extreme(pair, Relation.GE));
                        default -> null;
                    });
        }

        private static Node abs(Operands call) {
            if (Types.isFloating(call.type(0))) {
                return onDoubles(call, call.type(0), Math::abs);
            }
            Node negative = Comparisons.bind(Relation.LT, call.on(call.node(0), ConstantNode.of(DataType.INT, 0)));
            return either(call, negative, Arithmetic.negate(call), call.node(0));
        }

        private static Node extreme(Operands operands, Relation relation) {
            List<Node> values = operands.widened();
            Operands call = operands.on(values.get(0), values.get(1));
            Node takesFirst =
                    JunctionNode.or(List.of(new NullTestNode(call.node(1), true), Comparisons.bind(relation, call)));
            return either(call, takesFirst, call.node(0), call.node(1));
        }

        private static Node either(Operands call, Node condition, Node ifTrue, Node otherwise) {
            return ChoiceNode.when(
                    List.of(condition, ConstantNode.of(DataType.BOOLEAN, true)), call.on(ifTrue, otherwise));
        }

        private static Node sign(Operands call) {
            return Arithmetic.asDoubles(call).total(DataType.INT, batch -> {
                double[] values = batch.doubles(0);
                int[] out = new int[batch.size()];
                Arrays.setAll(out, row -> (int) Math.signum(values[row]));
                return batch.result(out);
            });
        }

        private static Column isNaN(Batch batch) {
            double[] values = batch.doubles(0);
            return batch.test(row -> Double.isNaN(values[row]));
        }

        private static Node pow(Operands call) {
            return Arithmetic.asDoubles(call).total(DataType.DOUBLE, batch -> {
                double[] bases = batch.doubles(0);
                double[] exponents = batch.doubles(1);
                double[] out = new double[batch.size()];
                Arrays.setAll(out, row -> StrictMath.pow(bases[row], exponents[row]));
                return batch.result(out);
            });
        }

        private static Node round(Operands call, int digits) {
            if (digits < -300 || digits > 300) {
                throw call.refuse("the digits must be from -300 to 300");
            }
            if (!Types.isFloating(call.type(0))) {
                return roundExact(call, digits, RoundingMode.HALF_UP);
            }
            double unit = BigDecimal.ONE.scaleByPowerOfTen(Math.abs(digits)).doubleValue();
            return onDoubles(call, call.type(0), value -> {
                double scaled = digits < 0 ? value / unit : value * unit;
                if (Math.abs(scaled) >= WHOLE || Double.isNaN(scaled)) {
                    return value;
                }
                double whole = Math.copySign((double) Math.round(Math.abs(scaled)), scaled);
                return digits < 0 ? whole * unit : whole / unit;
            });
        }

        private static Node toWhole(Operands call, DoubleUnaryOperator onDouble, RoundingMode mode) {
            return Types.isFloating(call.type(0)) ? onDoubles(call, call.type(0), onDouble) : roundExact(call, 0, mode);
        }

        private static Node roundExact(Operands call, int digits, RoundingMode mode) {
            DataType from = call.type(0);
            if (digits >= from.scale()) {
                return call.node(0);
            }
            int scale = Math.max(0, digits);
            DataType type = Types.isInteger(from)
                    ? from
                    : DataType.decimal(Math.min(DataType.MAX_DIGITS, Types.wholeDigits(from) + 1 + scale), scale);
            Kernel kernel = batch -> batch.values(
                    type, row -> Decimals.get(batch.column(0), from, row).setScale(digits, mode));
            return call.apply(type, kernel, digits < 0, false);
        }

        private static Node onDoubles(Operands call, DataType type, DoubleUnaryOperator function) {
            return Arithmetic.asDoubles(call.expectNumber(0)).total(type, batch -> {
                double[] values = batch.doubles(0);
                double[] out = new double[batch.size()];
                for (int row = 0; row < out.length; row++) {
                    out[row] = function.applyAsDouble(values[row]);
                }
                return Vectors.floating(type, out, out.length, batch.validity());
            });
        }
    }
}
