package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An operator or function applied to arguments.
 *
 * @param function the name of the method of {@link Expr} that makes the call, or {@code shift} for a {@code plus} with a unit
 */
public record Call(String function, List<Expr> arguments) implements Expr {
    public Call {
        requireNonNull(function, "function");
        arguments = List.copyOf(arguments);
    }

    static Call of(String function, Object... operands) {
        return new Call(function, Arrays.stream(operands).map(Literal::orExpr).toList());
    }

    /** Applies an associative function as one flat call, so that the tree stays shallow however long the chain. */
    static Expr chain(String function, List<Expr> operands) {
        List<Expr> flat = new ArrayList<>();
        for (Expr operand : operands) {
            if (Alias.strip(operand) instanceof Call call && call.function.equals(function)) {
                flat.addAll(call.arguments);
            } else {
                flat.add(operand);
            }
        }
        return flat.size() == 1 ? flat.get(0) : new Call(function, flat);
    }

    @Override
    public List<Expr> children() {
        return arguments;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Call(function, children);
    }

    @Override
    public String toString() {
        return CallText.of(this);
    }
}
