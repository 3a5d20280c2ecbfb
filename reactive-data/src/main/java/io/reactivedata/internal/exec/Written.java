package io.reactivedata.internal.exec;

import io.reactivedata.block.WriteResult;
import java.util.List;

/** What one write did: its parts, and how many rows were set aside on their way to it. */
public record Written(List<WriteResult> parts, long rejectedRows) {}
