package io.reactivedata.internal.lineage;

import io.reactivedata.connector.Description;
import io.reactivedata.error.LineageException;
import io.reactivedata.internal.plan.JoinKind;
import io.reactivedata.internal.plan.JoinSpec;
import java.util.List;

/** The stored form of a join or zip. */
final class JoinForm {
    private JoinForm() {}

    static Description write(JoinSpec spec) {
        return Description.of(Node.JOIN)
                .with("kind", spec.kind())
                .with("leftKeys", spec.leftKeys(), List.of())
                .with("rightKeys", spec.rightKeys(), List.of())
                .with("suffix", spec.suffix(), JoinSpec.DEFAULT_SUFFIX);
    }

    static JoinSpec read(Fields in) {
        JoinKind kind = in.get("kind", JoinKind.class);
        if (kind == JoinKind.ZIP) {
            return JoinSpec.ZIP;
        }
        List<String> left = in.atLeastOne("leftKeys", String.class);
        List<String> right = in.atLeastOne("rightKeys", String.class);
        if (left.size() != right.size()) {
            throw new LineageException("Cannot match " + left + " with " + right + ": both sides need as many columns");
        }
        return new JoinSpec(kind, left, right, in.get("suffix", String.class, JoinSpec.DEFAULT_SUFFIX));
    }
}
