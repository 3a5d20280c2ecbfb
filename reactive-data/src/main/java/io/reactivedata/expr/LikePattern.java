package io.reactivedata.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Column;
import java.util.stream.IntStream;

/** Matches UTF-8 to a SQL pattern, in time no worse than the product of their lengths. */
final class LikePattern implements Kernel {
    private static final int ANY_TEXT = 256;
    private static final int ONE_CODE_POINT = 257;

    /** Bytes to match, and the two wildcards. */
    private final int[] steps;

    LikePattern(String pattern) {
        byte[] utf8 = pattern.getBytes(UTF_8);
        IntStream.Builder parsed = IntStream.builder();
        int at = 0;
        while (at < utf8.length) {
            byte next = utf8[at++];
            if (next == '\\' && at < utf8.length) {
                parsed.add(utf8[at++]);
            } else {
                parsed.add(next == '%' ? ANY_TEXT : next == '_' ? ONE_CODE_POINT : next);
            }
        }
        steps = parsed.build().toArray();
    }

    @Override
    public Column apply(Batch batch) {
        Texts texts = batch.texts(0);
        return batch.test(row -> matches(texts, texts.start(row), texts.end(row)));
    }

    private boolean matches(Texts texts, int start, int end) {
        byte[] data = texts.data();
        int at = start;
        int step = 0;
        // After a mismatch only the latest % needs to take more: whatever an earlier one could take, so can it.
        int retryStep = -1;
        int retryAt = start;
        while (at < end) {
            if (step < steps.length && steps[step] == data[at]) {
                at++;
                step++;
            } else if (step < steps.length && steps[step] == ONE_CODE_POINT) {
                at = texts.skip(at, end, 1);
                step++;
            } else if (step < steps.length && steps[step] == ANY_TEXT) {
                retryStep = ++step;
                retryAt = at;
            } else if (retryStep < 0 || retryStep == steps.length) {
                return retryStep >= 0;
            } else {
                retryAt = texts.skip(retryAt, end, 1);
                at = retryAt;
                step = retryStep;
            }
        }
        while (step < steps.length && steps[step] == ANY_TEXT) {
            step++;
        }
        return step == steps.length;
    }
}
