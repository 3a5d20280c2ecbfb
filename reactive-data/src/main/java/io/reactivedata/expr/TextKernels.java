package io.reactivedata.expr;

import io.reactivedata.block.BytesBuilder;
import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.ListBuilder;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Storage;
import io.reactivedata.error.ValueException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the {@link TextFunctions} are computed. */
final class TextKernels {
    private static final DataType STRINGS = DataType.list(DataType.STRING);

    private TextKernels() {}

    static Optional<Node> bind(Operands call) {
        return Optional.ofNullable(
                switch (call.function()) {
                    case "length" -> length(call);
                    case "upper" -> onStrings(call, DataType.STRING, batch -> mapCase(batch, Character::toUpperCase));
                    case "lower" -> onStrings(call, DataType.STRING, batch -> mapCase(batch, Character::toLowerCase));
                    case "trim" -> onStrings(call, DataType.STRING, batch -> trim(batch, true, true));
                    case "trimStart" -> onStrings(call, DataType.STRING, batch -> trim(batch, true, false));
                    case "trimEnd" -> onStrings(call, DataType.STRING, batch -> trim(batch, false, true));
                    case "substring" ->
                        call.expect(0, DataType.STRING)
                                .expectInteger(1)
                                .expectInteger(2)
                                .total(DataType.STRING, TextKernels::substring);
                    case "contains" -> onStrings(call, DataType.BOOLEAN, TextKernels::contains);
                    case "startsWith" -> onStrings(call, DataType.BOOLEAN, batch -> hasAffix(batch, true));
                    case "endsWith" -> onStrings(call, DataType.BOOLEAN, batch -> hasAffix(batch, false));
                    case "position" -> onStrings(call, DataType.INT, TextKernels::position);
                    case "concat" -> onStrings(call, DataType.STRING, batch -> concat(batch, call.size()));
                    case "replace" -> onStrings(call, DataType.STRING, TextKernels::replace);
                    case "split" -> onStrings(call, STRINGS, TextKernels::split);
                    case "like" -> onStrings(call, DataType.BOOLEAN, new LikePattern(call.constant(1, String.class)));
                    case "containsRegex" -> onMatches(call, DataType.BOOLEAN, Matcher::find);
                    case "extractRegex" -> extractRegex(call);
                    case "replaceRegex" -> replaceRegex(call);
                    default -> null;
                });
    }

    private static Node onStrings(Operands call, DataType result, Kernel kernel) {
        Operands checked = call;
        for (int i = 0; i < call.size(); i++) {
            checked = checked.expect(i, DataType.STRING);
        }
        return checked.total(result, kernel);
    }

    private static Node length(Operands call) {
        Predicate<DataType> hasLength =
                type -> type.storage() == Storage.LIST || type.equals(DataType.STRING) || type.equals(DataType.BINARY);
        Operands checked = call.expect(0, hasLength, DataType.STRING, "a string, binary, list or map");
        boolean isText = checked.type(0).kind() == DataKind.STRING;
        return checked.total(DataType.INT, batch -> {
            int[] out = new int[batch.size()];
            if (batch.column(0).storage() == Storage.LIST) {
                Arrays.setAll(out, ((ListColumn) batch.column(0).flat())::length);
            } else {
                Texts texts = batch.texts(0);
                Arrays.setAll(
                        out, row -> isText ? texts.codePoints(texts.start(row), texts.end(row)) : texts.length(row));
            }
            return batch.result(out);
        });
    }

    private static Column mapCase(Batch batch, IntUnaryOperator mapping) {
        Texts texts = batch.texts(0);
        return TextOutput.build(batch, (row, out) -> {
            if (texts.isAscii(row)) {
                for (int at = texts.start(row); at < texts.end(row); at++) {
                    out.append((byte) mapping.applyAsInt(texts.data()[at]));
                }
            } else {
                int[] mapped = texts.string(row).codePoints().map(mapping).toArray();
                out.append(new String(mapped, 0, mapped.length));
            }
        });
    }

    private static Column trim(Batch batch, boolean atStart, boolean atEnd) {
        Texts texts = batch.texts(0);
        return TextOutput.build(batch, (row, out) -> {
            int start = texts.start(row);
            int end = texts.end(row);
            while (atStart && start < end && isBlank(texts.data()[start])) {
                start++;
            }
            while (atEnd && start < end && isBlank(texts.data()[end - 1])) {
                end--;
            }
            out.append(texts, start, end);
        });
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || (b >= '\t' && b <= '\r');
    }

    private static Column substring(Batch batch) {
        Texts texts = batch.texts(0);
        long[] positions = batch.longs(1);
        long[] lengths = batch.longs(2);
        return TextOutput.build(batch, (row, out) -> {
            int end = texts.end(row);
            long skipped =
                    positions[row] < 0 ? texts.codePoints(texts.start(row), end) + positions[row] : positions[row] - 1;
            // As in SQL, positions before the first count towards the length.
            long length = Math.max(0, lengths[row]) + Math.min(0, skipped);
            int start = texts.skip(texts.start(row), end, skipped);
            out.append(texts, start, length >= end - start ? end : texts.skip(start, end, length));
        });
    }

    private static Column contains(Batch batch) {
        Texts texts = batch.texts(0);
        Texts parts = batch.texts(1);
        return batch.test(row -> texts.find(row, parts, texts.start(row)) >= 0);
    }

    private static Column hasAffix(Batch batch, boolean atStart) {
        Texts texts = batch.texts(0);
        Texts parts = batch.texts(1);
        return batch.test(row -> parts.length(row) <= texts.length(row)
                && texts.hasAt(atStart ? texts.start(row) : texts.end(row) - parts.length(row), parts, row));
    }

    private static Column position(Batch batch) {
        Texts texts = batch.texts(0);
        Texts parts = batch.texts(1);
        int[] out = new int[batch.size()];
        for (int row = 0; row < out.length; row++) {
            int at = texts.find(row, parts, texts.start(row));
            out[row] = at < 0 ? 0 : texts.codePoints(texts.start(row), at) + 1;
        }
        return batch.result(out);
    }

    private static Column concat(Batch batch, int count) {
        Texts[] parts = IntStream.range(0, count).mapToObj(batch::texts).toArray(Texts[]::new);
        return TextOutput.build(batch, (row, out) -> {
            for (Texts part : parts) {
                out.append(part, part.start(row), part.end(row));
            }
        });
    }

    private static Column replace(Batch batch) {
        Texts texts = batch.texts(0);
        Texts parts = batch.texts(1);
        Texts replacements = batch.texts(2);
        return TextOutput.build(batch, (row, out) -> {
            int from = texts.start(row);
            int at;
            while (parts.length(row) > 0 && (at = texts.find(row, parts, from)) >= 0) {
                out.append(texts, from, at);
                out.append(replacements, replacements.start(row), replacements.end(row));
                from = at + parts.length(row);
            }
            out.append(texts, from, texts.end(row));
        });
    }

    private static Column split(Batch batch) {
        Texts texts = batch.texts(0);
        Texts separators = batch.texts(1);
        ListBuilder lists = (ListBuilder) ColumnBuilder.of(STRINGS, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (batch.isValid(row)) {
                splitRow(texts, separators, row, (BytesBuilder) lists.elements());
                lists.endList();
            } else {
                lists.appendNull();
            }
        }
        return lists.build();
    }

    private static void splitRow(Texts texts, Texts separators, int row, BytesBuilder pieces) {
        int from = texts.start(row);
        int end = texts.end(row);
        while (true) {
            int cut = separators.length(row) == 0 ? texts.skip(from, end, 1) : texts.find(row, separators, from);
            if (cut < 0 || cut == end) {
                pieces.append(texts.data(), from, end - from);
                return;
            }
            pieces.append(texts.data(), from, cut - from);
            from = cut + separators.length(row);
        }
    }

    private static Node extractRegex(Operands call) {
        int group = call.constant(2, Integer.class);
        if (group < 0 || group > regex(call).matcher("").groupCount()) {
            throw call.refuse("the regular expression has no group " + group);
        }
        return onMatches(call, DataType.STRING, matcher -> matcher.find() ? matcher.group(group) : null);
    }

    private static Node replaceRegex(Operands call) {
        String replacement = call.constant(2, String.class);
        return onMatches(call, DataType.STRING, matcher -> matcher.replaceAll(replacement));
    }

    private static Pattern regex(Operands call) {
        try {
            return Pattern.compile(call.constant(1, String.class));
        } catch (PatternSyntaxException e) {
            throw call.refuse("the regular expression is malformed: " + e.getDescription());
        }
    }

    private static Node onMatches(Operands call, DataType result, Function<Matcher, @Nullable Object> function) {
        Pattern regex = regex(call);
        Kernel kernel = batch -> {
            Texts texts = batch.texts(0);
            Matcher matcher = regex.matcher("");
            return batch.values(result, row -> {
                try {
                    return function.apply(matcher.reset(texts.string(row)));
                } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    throw new ValueException("the replacement is malformed: " + e.getMessage(), e);
                } catch (StackOverflowError e) {
                    throw new ValueException(ValueText.brief(texts.string(row))
                            + " is too long for this regular expression: make its repeated groups possessive");
                }
            });
        };
        return call.expect(0, DataType.STRING).apply(result, kernel, true, true);
    }
}
