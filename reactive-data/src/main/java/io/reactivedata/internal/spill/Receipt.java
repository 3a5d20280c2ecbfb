package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.Schema;

/** A block in a spill file, and all that it takes to read it back. */
record Receipt(BlockFile file, SpillFile.Extent extent, Schema schema, BlockMetadata metadata, int rows, long bytes)
        implements Parcel {
    @Override
    public Block read() {
        return BlockDecoder.decode(schema, file.read(extent)).withMetadata(metadata);
    }
}
