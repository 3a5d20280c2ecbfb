package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.RevocableMemory;
import io.reactivedata.internal.spill.Footprint;
import io.reactivedata.internal.spill.NamedBlockFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.util.Logger;
import reactor.util.Loggers;

/** Consecutive blocks of a snapshot: all in borrowed memory, or else all in one file. Its calls may wait for the disk. */
final class KeptPiece {
    private static final Logger LOG = Loggers.getLogger(KeptPiece.class);

    private final SnapshotStorage storage;
    private final RevocableMemory.Loan loan;
    private final List<Block> inMemory = new ArrayList<>();
    private @Nullable NamedBlockFile file;
    private Fingerprint ofFile = Fingerprint.EMPTY;
    private boolean sealed;
    private boolean discarded;
    private volatile long rows;
    private volatile long bytes;

    KeptPiece(SnapshotStorage storage, Reservation account) {
        this.storage = storage;
        this.loan = storage.memory().newLoan(account, this::giveWay, storage.waiters());
    }

    long rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only reads go without the lock.
    synchronized void add(Block block) {
        if (discarded || block.rowCount() == 0) {
            return;
        }
        rows += block.rowCount();
        bytes += block.bytes();
        if (file == null && loan.tryBorrow(Footprint.held(block))) {
            inMemory.add(block);
        } else {
            (file == null ? spill() : file).append(block);
            ofFile = ofFile.followedBy(block);
        }
    }

    synchronized void seal() {
        sealed = true;
        if (file != null) {
            file.seal();
        }
    }

    private synchronized void giveWay() {
        try {
            if (!inMemory.isEmpty()) {
                spill();
            }
        } catch (DataException noRoom) {
            LOG.warn("A piece of a snapshot stays in memory", noRoom);
        }
    }

    private NamedBlockFile spill() {
        NamedBlockFile created = storage.files().create();
        try {
            inMemory.forEach(created::append);
            if (sealed) {
                created.seal();
            }
        } catch (RuntimeException e) {
            created.delete();
            throw e;
        }
        ofFile = fingerprint();
        file = created;
        inMemory.clear();
        loan.repay();
        return created;
    }

    synchronized void discard() {
        discarded = true;
        ofFile = inMemory.isEmpty() ? ofFile : Fingerprint.EMPTY;
        inMemory.clear();
        if (file != null) {
            file.delete();
            file = null;
        }
        loan.repay();
    }

    /** Tells whether another piece is known to have the same rows in the same order. */
    boolean hasRowsOf(KeptPiece other) {
        Fingerprint own = fingerprint();
        return own.rows() == rows && own.equals(other.fingerprint());
    }

    /** Only what is on disk can be lost, so blocks are not hashed before they go there. */
    private synchronized Fingerprint fingerprint() {
        Fingerprint all = ofFile;
        for (Block block : inMemory) {
            all = all.followedBy(block);
        }
        return all;
    }

    /** Returns the loss that can be seen without reading. */
    synchronized Optional<LostPieceException> visibleLoss() {
        try {
            checkKept();
            if (file != null) {
                file.checkUntouched();
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(new LostPieceException(e));
        }
    }

    /** Reads the blocks of a sealed piece, wherever they move meanwhile. Fails with a {@link LostPieceException}. */
    Flux<Block> blocks() {
        return BlockReader.flux(Reader::new).onErrorMap(IOException.class, LostPieceException::new);
    }

    private void checkKept() throws IOException {
        if (discarded) {
            throw new IOException("it has been freed");
        }
    }

    private final class Reader implements BlockReader {
        private int position;
        private @Nullable BlockReader fromFile;

        @Override
        public @Nullable Block next() throws IOException {
            if (fromFile == null) {
                synchronized (KeptPiece.this) {
                    checkKept();
                    if (file == null) {
                        return position < inMemory.size() ? inMemory.get(position++) : null;
                    }
                    fromFile = file.open(position);
                }
            }
            return fromFile.next();
        }

        @Override
        public void close() throws IOException {
            if (fromFile != null) {
                fromFile.close();
            }
        }
    }
}
