package io.reactivedata.expr;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes calls as SQL would, with no more parentheses than they need. */
final class CallText {
    private static final int NEGATION = 3;
    private static final int COMPARISON = 4;
    private static final int ATOM = 7;

    private record Operator(String symbol, int precedence) {}

    private static final Map<String, Operator> OPERATORS = Map.ofEntries(
            operator("or", "or", 1),
            operator("and", "and", 2),
            operator("not", "not", NEGATION),
            operator("eq", "=", COMPARISON),
            operator("ne", "!=", COMPARISON),
            operator("lt", "<", COMPARISON),
            operator("le", "<=", COMPARISON),
            operator("gt", ">", COMPARISON),
            operator("ge", ">=", COMPARISON),
            operator("in", "in", COMPARISON),
            operator("isNull", "is null", COMPARISON),
            operator("isNotNull", "is not null", COMPARISON),
            operator("plus", "+", 5),
            operator("minus", "-", 5),
            operator("times", "*", 6),
            operator("div", "/", 6),
            operator("mod", "%", 6));

    private CallText() {}

    private static Map.Entry<String, Operator> operator(String function, String symbol, int precedence) {
        return Map.entry(function, new Operator(symbol, precedence));
    }

    static String of(Call call) {
        List<Expr> arguments = call.arguments();
        Operator operator = OPERATORS.get(call.function());
        if (operator == null || arguments.isEmpty()) {
            return call.function() + list(arguments);
        }
        if (operator.precedence == NEGATION) {
            return "not " + operand(arguments.get(0), ATOM);
        }
        int tighter = operator.precedence + 1;
        String first = operand(arguments.get(0), operator.precedence == COMPARISON ? tighter : operator.precedence);
        List<Expr> rest = arguments.subList(1, arguments.size());
        String symbol = " " + operator.symbol + " ";
        if (call.function().equals("in")) {
            return first + symbol + list(rest);
        }
        return rest.isEmpty()
                ? first + " " + operator.symbol
                : rest.stream()
                        .map(next -> operand(next, tighter))
                        .collect(Collectors.joining(symbol, first + symbol, ""));
    }

    static String list(List<Expr> items) {
        return items.stream().map(item -> Alias.strip(item).toString()).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String operand(Expr operand, int leastPrecedence) {
        Expr bare = Alias.strip(operand);
        Operator operator = bare instanceof Call call ? OPERATORS.get(call.function()) : null;
        return operator != null && operator.precedence < leastPrecedence ? "(" + bare + ")" : bare.toString();
    }
}
