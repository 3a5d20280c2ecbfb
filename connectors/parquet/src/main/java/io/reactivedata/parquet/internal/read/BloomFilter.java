package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.parquet.internal.format.LittleEndian;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import java.io.IOException;
import java.util.List;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.Type;

/** Asks a column chunk's split-block Bloom filter for values, reading only the blocks that they fall in. */
final class BloomFilter {
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };
    private static final int BLOCK_BYTES = SALTS.length * Integer.BYTES;
    private static final int MAX_HEADER_BYTES = 1024;

    private BloomFilter() {}

    /** Returns false only if the chunk holds none of the values, which are of the leaf's type. */
    static boolean mightHoldAny(List<Object> values, Leaf leaf, long offset, FileWindow file) throws IOException {
        if (!isStoredAsItIs(leaf)) {
            return true;
        }
        FileWindow.Header<BloomFilterHeader> parsed =
                file.header(offset, MAX_HEADER_BYTES, BloomFilterHeader::new, "a Bloom filter's header");
        BloomFilterHeader header = parsed.value();
        long blocks = header.getNumBytes() / BLOCK_BYTES;
        if (blocks < 1
                || !header.getAlgorithm().isSetBLOCK()
                || !header.getHash().isSetXXHASH()
                || !header.getCompression().isSetUNCOMPRESSED()) {
            return true;
        }
        Column wanted = Column.of(leaf.field().type(), values);
        for (int row = 0; row < wanted.size(); row++) {
            byte[] stored = stored(wanted, row, leaf.type().width());
            long hash = XXHashFactory.safeInstance().hash64().hash(stored, 0, stored.length, 0);
            long block = ((hash >>> 32) * blocks) >>> 32;
            if (hasBits(file.read(parsed.end() + block * BLOCK_BYTES, BLOCK_BYTES), (int) hash)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isStoredAsItIs(Leaf leaf) {
        return switch (leaf.type().meaning()) {
            case SAME, TEXT, WIDENED, UNSIGNED_32 -> leaf.type().physical() != Type.BOOLEAN;
            case TIMESTAMP -> leaf.type().unit() == leaf.field().type().unit();
            default -> false;
        };
    }

    private static byte[] stored(Column values, int row, int width) {
        return switch (values.storage()) {
            case INT -> LittleEndian.toBytes(((IntColumn) values).get(row), width);
            case LONG -> LittleEndian.toBytes(((LongColumn) values).get(row), width);
            case FLOAT -> LittleEndian.toBytes(Float.floatToRawIntBits(((FloatColumn) values).get(row)), width);
            case DOUBLE -> LittleEndian.toBytes(Double.doubleToRawLongBits(((DoubleColumn) values).get(row)), width);
            default -> ((BytesColumn) values).get(row);
        };
    }

    private static boolean hasBits(ByteCursor block, int key) {
        for (int salt : SALTS) {
            if ((block.readInt() & (1 << ((key * salt) >>> 27))) == 0) {
                return false;
            }
        }
        return true;
    }
}
