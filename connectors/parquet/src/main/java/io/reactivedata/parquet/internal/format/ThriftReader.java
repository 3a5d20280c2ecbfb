package io.reactivedata.parquet.internal.format;

import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Reads Parquet's metadata from an array. Parquet's own {@code Util} reads from a stream, and so allocates whatever
 * length it finds there; here no string or list can be longer than the bytes that are left.
 */
public final class ThriftReader extends TTransport {
    private final byte[] bytes;
    private final int end;
    private int position;
    private boolean ranOut;

    public ThriftReader(byte[] bytes, int from, int length) {
        this.bytes = bytes;
        this.position = from;
        this.end = from + length;
    }

    /** Fills an empty structure, which {@code what} names in errors. */
    public <T extends TBase<?, ?>> T parse(T structure, String what) {
        try {
            structure.read(new TCompactProtocol(this));
            return structure;
        } catch (TException | RuntimeException | StackOverflowError e) {
            throw new FormatException("the file is damaged: " + what + " cannot be parsed", e);
        }
    }

    /** Tells whether parsing failed for want of bytes, so that more of them might help. */
    public boolean ranOut() {
        return ranOut;
    }

    @Override
    public void checkReadBytesAvailable(long count) throws TTransportException {
        if (count < 0 || count > end - position) {
            ranOut = count > 0;
            throw new TTransportException(TTransportException.END_OF_FILE, "It ends too soon");
        }
    }

    @Override
    public int read(byte[] target, int from, int length) throws TTransportException {
        checkReadBytesAvailable(length);
        System.arraycopy(bytes, position, target, from, length);
        position += length;
        return length;
    }

    @Override
    public byte[] getBuffer() {
        return bytes;
    }

    @Override
    public int getBufferPosition() {
        return position;
    }

    @Override
    public int getBytesRemainingInBuffer() {
        return end - position;
    }

    @Override
    public void consumeBuffer(int count) {
        position += count;
    }

    @Override
    public TConfiguration getConfiguration() {
        return TConfiguration.DEFAULT;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void open() {}

    @Override
    public void close() {}

    @Override
    public void updateKnownMessageSize(long size) {}

    @Override
    public void resetMessageSizeAndConsumedBytes(long size) {}

    @Override
    public void write(byte[] source, int from, int length) {
        throw new UnsupportedOperationException();
    }
}
