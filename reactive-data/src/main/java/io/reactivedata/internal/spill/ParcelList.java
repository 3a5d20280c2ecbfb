package io.reactivedata.internal.spill;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.BlockMetadata;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list of parcels that can only be added to. It keeps the receipts of spilled blocks as numbers: a large exchange has
 * millions, which the collector would else trace in every cycle.
 */
public final class ParcelList extends AbstractList<Parcel> implements RandomAccess {
    private static final int ENTRY_BYTES = 2 * Long.BYTES + 3 * Integer.BYTES;

    /** For each entry the parcel itself, or the metadata of a packed receipt, which many share. */
    private final List<Object> entries = new ArrayList<>();

    private ByteBuffer numbers = ByteBuffer.allocate(0);

    /** The first receipt. Those with its file and schema are packed. */
    private @Nullable Receipt model;

    @Override
    public boolean add(Parcel parcel) {
        if (parcel instanceof Receipt receipt && isLikeModel(receipt)) {
            SpillFile.Extent extent = receipt.extent();
            roomForNext()
                    .putLong(extent.position())
                    .putInt(extent.length())
                    .putInt(extent.checksum())
                    .putInt(receipt.rows())
                    .putLong(receipt.bytes());
            return entries.add(receipt.metadata());
        }
        return entries.add(parcel);
    }

    private boolean isLikeModel(Receipt receipt) {
        model = model == null ? receipt : model;
        return receipt.file() == model.file() && receipt.schema().equals(model.schema());
    }

    private ByteBuffer roomForNext() {
        int start = Math.multiplyExact(size(), ENTRY_BYTES);
        if (start >= numbers.capacity()) {
            int room = Math.multiplyExact(size() + size() / 2 + 1, ENTRY_BYTES);
            numbers = ByteBuffer.allocate(room).put(numbers.clear());
        }
        return numbers.position(start);
    }

    @Override
    public Parcel get(int index) {
        Object entry = entries.get(index);
        if (!(entry instanceof BlockMetadata metadata)) {
            return (Parcel) entry;
        }
        Receipt like = requireNonNull(model);
        ByteBuffer packed = numbers.slice(index * ENTRY_BYTES, ENTRY_BYTES);
        SpillFile.Extent extent = new SpillFile.Extent(packed.getLong(), packed.getInt(), packed.getInt());
        return new Receipt(like.file(), extent, like.schema(), metadata, packed.getInt(), packed.getLong());
    }

    @Override
    public int size() {
        return entries.size();
    }
}
