package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.internal.key.KeyCodes;

/** A hash of rows in their order, which does not depend on how they are cut into blocks or encoded. */
record Fingerprint(long rows, long hash) {
    static final Fingerprint EMPTY = new Fingerprint(0, 0);

    private static final long ODD_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    Fingerprint followedBy(Block block) {
        long next = hash;
        for (long row : KeyCodes.hashes(block, 0)) {
            next = Long.rotateLeft(next, 29) * ODD_MULTIPLIER + row;
        }
        return new Fingerprint(rows + block.rowCount(), next);
    }
}
