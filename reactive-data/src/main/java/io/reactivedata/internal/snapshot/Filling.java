package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import java.util.function.IntToLongFunction;

/** Fills a shelf with one stream of blocks, cut into consecutive pieces. Used by one thread at a time. */
final class Filling {
    /** Enough to be worth a file, and little enough to give way in small steps. */
    private static final long PIECE_BYTES = 4L << 20;

    private interface Cut {
        /** Returns how many of a block's rows belong in the open piece. */
        int rowsFor(int number, KeptPiece open, Block block);
    }

    private final Shelf shelf;
    private final int leastPieces;
    private final Cut cut;
    private KeptPiece open;
    private int number;

    private Filling(Shelf shelf, int leastPieces, Cut cut) {
        this.shelf = shelf;
        this.leastPieces = leastPieces;
        this.cut = cut;
        this.open = shelf.newPiece();
    }

    static Filling bySize(Shelf shelf) {
        return new Filling(shelf, 1, (number, open, block) -> open.bytes() < PIECE_BYTES ? block.rowCount() : 0);
    }

    /** Makes a piece of the blocks that descend from each task of one read. */
    static Filling byTask(Shelf shelf, int tasks) {
        return new Filling(
                shelf, tasks, (number, open, block) -> block.metadata().task() > number ? 0 : block.rowCount());
    }

    /** Makes pieces of given numbers of rows. The last takes whatever is left. */
    static Filling like(Shelf shelf, int pieces, IntToLongFunction rowsOf) {
        return new Filling(
                shelf,
                pieces,
                (number, open, block) -> number == pieces - 1
                        ? block.rowCount()
                        : (int) Math.min(block.rowCount(), rowsOf.applyAsLong(number) - open.rows()));
    }

    void add(Block block) {
        while (block.rowCount() > 0) {
            int rows = cut.rowsFor(number, open, block);
            if (rows == 0) {
                closePiece();
            } else {
                open.add(block.slice(0, rows));
                block = block.slice(rows, block.rowCount() - rows);
            }
        }
    }

    /** Finishes the last pieces, and returns how many there are. */
    int finish() {
        while (number < leastPieces || open.rows() > 0) {
            closePiece();
        }
        return number;
    }

    private void closePiece() {
        shelf.place(number++, null, open);
        open = shelf.newPiece();
    }
}
