package io.reactivedata.parquet.internal.write;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** The descriptions of finished row groups, kept as bytes: as objects they take several times the memory. */
final class PackedRowGroups {
    private final List<byte[]> packed = new ArrayList<>();

    void add(RowGroup group) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(new FileMetaData(1, List.of(), 0, List.of(group)), bytes);
        packed.add(bytes.toByteArray());
    }

    List<RowGroup> unpack() throws IOException {
        List<RowGroup> groups = new ArrayList<>();
        for (byte[] bytes : packed) {
            groups.addAll(Util.readFileMetaData(new ByteArrayInputStream(bytes)).getRow_groups());
        }
        return groups;
    }
}
