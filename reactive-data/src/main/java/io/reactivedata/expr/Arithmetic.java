package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.error.ValueException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Binds the arithmetic operators. Integers and decimals are exact or fail; floats and doubles follow IEEE 754. */
final class Arithmetic {
    /** The widest decimal that other engines read. A result is no wider unless its operands or its scale are. */
    private static final int PORTABLE_DIGITS = 38;

    private Arithmetic() {}

    static Node bind(Operands operands) {
        Operands call = operands.expectNumber(0).expectNumber(1);
        Operation operation = Operation.valueOf(call.function().toUpperCase(Locale.ROOT));
        DataType a = call.type(0);
        DataType b = call.type(1);
        if (Types.isFloating(a) || Types.isFloating(b)) {
            DataType type = a.equals(b) ? a : DataType.DOUBLE;
            return asDoubles(call).total(type, batch -> {
                double[] x = batch.doubles(0);
                double[] y = batch.doubles(1);
                double[] out = batch.roomForResult(x, y);
                operation.apply(x, y, out, batch.size());
                return Vectors.floating(type, out, batch.size(), batch.validity());
            });
        }
        boolean canFail = operation != Operation.MOD || mayBeZero(call.node(1));
        if (Types.isInteger(a) && Types.isInteger(b)) {
            DataType type = a.equals(b) ? a : DataType.LONG;
            Kernel kernel = batch -> {
                long[] out = operation.apply(batch.longs(0), batch.longs(1), batch.size(), batch.validity());
                return Vectors.integral(type, out, batch.size(), batch.validity());
            };
            return call.apply(type, kernel, canFail, false);
        }
        return bindDecimals(operation, call.on(narrowed(call.node(0)), narrowed(call.node(1))));
    }

    static Node negate(Operands operands) {
        Operands call = operands.expectNumber(0);
        DataType type = call.type(0);
        if (type.kind() == DataKind.DECIMAL) {
            Node zero = ConstantNode.of(type, 0);
            return call.on(zero, call.node(0))
                    .total(type, batch -> onDecimals(Operation.MINUS, batch, type, type, type));
        }
        return bind(call.as("times").on(call.node(0), ConstantNode.of(type, -1)));
    }

    static Node divide(Operands operands) {
        Operands call = operands.expectNumber(0).expectNumber(1);
        boolean refusesZero =
                Types.isExactNumber(call.type(0)) && Types.isExactNumber(call.type(1)) && mayBeZero(call.node(1));
        Kernel kernel = batch -> {
            double[] a = batch.doubles(0);
            double[] b = batch.doubles(1);
            double[] out = batch.roomForResult(a, b);
            for (int i = 0; refusesZero && i < out.length; i++) {
                if (b[i] == 0 && batch.isValid(i)) {
                    throw new ValueException(a[i] + " / 0 divides by zero");
                }
            }
            for (int i = 0; i < out.length; i++) {
                out[i] = a[i] / b[i];
            }
            return batch.result(out);
        };
        return asDoubles(call).apply(DataType.DOUBLE, kernel, refusesZero, false);
    }

    private static boolean mayBeZero(Node divisor) {
        return !(divisor instanceof ConstantNode constant && constant.value() instanceof Number number)
                || number.doubleValue() == 0;
    }

    /** Rounds the decimals among numbers to doubles, after which {@link Batch#doubles} reads them all. */
    static Operands asDoubles(Operands call) {
        return call.on(call.nodes().stream()
                .map(node -> node.type().kind() != DataKind.DECIMAL
                        ? node
                        : call.on(node)
                                .total(
                                        DataType.DOUBLE,
                                        batch -> batch.result(Decimals.nearestDoubles(batch.column(0), node.type()))))
                .toArray(Node[]::new));
    }

    /** Gives a constant only the digits that it has, so that {@code 1 - discount} does not grow by those of an int. */
    private static Node narrowed(Node node) {
        return node instanceof ConstantNode constant
                        && Types.isInteger(node.type())
                        && constant.value() instanceof Number number
                ? ConstantNode.of(Literal.of(Decimals.digitsOf(number)))
                : node;
    }

    private static Node bindDecimals(Operation operation, Operands call) {
        DataType a = call.type(0);
        DataType b = call.type(1);
        int scale = operation == Operation.TIMES ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
        int needed = scale
                + switch (operation) {
                    case PLUS, MINUS -> Math.max(Types.wholeDigits(a), Types.wholeDigits(b)) + 1;
                    case TIMES -> Types.wholeDigits(a) + Types.wholeDigits(b);
                    case MOD -> Math.min(Types.wholeDigits(a), Types.wholeDigits(b));
                };
        if (scale > DataType.MAX_DIGITS) {
            throw call.refuse("the result would have " + scale + " digits after the point");
        }
        boolean portable = Math.max(scale, Math.max(a.precision(), b.precision())) <= PORTABLE_DIGITS;
        DataType type = DataType.decimal(Math.min(needed, portable ? PORTABLE_DIGITS : DataType.MAX_DIGITS), scale);
        boolean canFail = type.precision() < needed || (operation == Operation.MOD && mayBeZero(call.node(1)));
        return call.apply(type, batch -> onDecimals(operation, batch, a, b, type), canFail, false);
    }

    private static Column onDecimals(Operation operation, Batch batch, DataType a, DataType b, DataType type) {
        long[] unscaled = tryOnLongs(operation, batch, a, b);
        if (unscaled != null) {
            return Decimals.column(type, unscaled, batch.size(), batch.validity());
        }
        ColumnBuilder out = ColumnBuilder.of(type, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (!batch.isValid(row)) {
                out.appendNull();
                continue;
            }
            BigDecimal x = Decimals.get(batch.column(0), a, row);
            BigDecimal y = Decimals.get(batch.column(1), b, row);
            try {
                out.appendValue(operation.apply(x, y));
            } catch (ArithmeticException | ValueException e) {
                throw operation.failure(x, y, type);
            }
        }
        return out.build();
    }

    /** Returns the unscaled results, or null if longs are not enough for some row. */
    private static long @Nullable [] tryOnLongs(Operation operation, Batch batch, DataType a, DataType b) {
        long[] x = Decimals.unscaled(batch.column(0));
        long[] y = Decimals.unscaled(batch.column(1));
        int shift = operation == Operation.TIMES ? 0 : b.scale() - a.scale();
        if (x == null || y == null || Math.abs(shift) > DataType.MAX_LONG_DIGITS) {
            return null;
        }
        try {
            return operation.apply(
                    scaledUp(x, shift, batch), scaledUp(y, -shift, batch), batch.size(), batch.validity());
        } catch (ValueException e) {
            return null;
        }
    }

    private static long[] scaledUp(long[] values, int digits, Batch batch) {
        if (digits <= 0) {
            return values;
        }
        long[] factors = new long[batch.size()];
        Arrays.fill(factors, Decimals.powerOfTen(digits));
        return Operation.TIMES.apply(values, factors, batch.size(), batch.validity());
    }
}
