package io.reactivedata.block;

/** One value, or null, in every row. */
public final class ConstantColumn extends Column {
    private final Column single;

    /** Repeats the only row of a column. */
    public ConstantColumn(Column single, int size) {
        super(single.storage(), size, single.isNull(0) ? Validity.none(size) : Validity.ALL);
        if (single.size() != 1) {
            throw new IllegalArgumentException("Cannot make a constant of " + single.size() + " rows");
        }
        this.single = single.flat();
    }

    /** Returns the value, as a flat column of one row. */
    public Column single() {
        return single;
    }

    @Override
    public ConstantColumn take(int[] rows, int count) {
        return new ConstantColumn(single, count);
    }

    @Override
    public Column flat() {
        return single.take(new int[size()], size());
    }

    @Override
    long valueBytes() {
        return single.bytes();
    }

    @Override
    Column view(int first, int count, Validity validity) {
        if (single.isNull(0) || !validity.mayHaveNulls()) {
            return new ConstantColumn(single, count);
        }
        return new DictionaryColumn(new IntColumn(new int[count], count, validity), single);
    }
}
