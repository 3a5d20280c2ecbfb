package io.reactivedata.internal.plan;

import io.reactivedata.error.SchemaException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The method that added a step, and the user's line that called it. */
public record CallSite(String method, @Nullable String file, int line) implements Serializable {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /** Finds the call into a class that is in progress. */
    public static CallSite into(Class<?> entrance) {
        return STACK.walk(frames -> {
            String method = "";
            for (Iterator<StackWalker.StackFrame> outwards = frames.skip(1).iterator(); outwards.hasNext(); ) {
                StackWalker.StackFrame frame = outwards.next();
                if (frame.getDeclaringClass() != entrance) {
                    return new CallSite(method, frame.getFileName(), frame.getLineNumber());
                }
                method = frame.getMethodName();
            }
            return new CallSite(method, null, 0);
        });
    }

    /** Returns a message that also says where its step was added. */
    public String locate(@Nullable String message) {
        return message + "\n  in " + this;
    }

    /** Runs a check of the step, and has any complaint say where the step was added. */
    public <T> T check(Supplier<T> check) {
        try {
            return check.get();
        } catch (SchemaException e) {
            throw new SchemaException(locate(e.getMessage()), e);
        }
    }

    @Override
    public String toString() {
        return file == null ? method : method + " at " + file + ":" + line;
    }
}
