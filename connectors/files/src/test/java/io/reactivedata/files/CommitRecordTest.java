package io.reactivedata.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.error.ReadException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitRecordTest {
    private static final String VERSION_1 = "{\"version\":1,\"job\":\"nightly\",\"write\":0,\"epoch\":3,"
            + "\"add\":[{\"staged\":\"_staging-x/0.staged\",\"path\":\"day=1/new.tsv\"}],\"remove\":[\"day=1/old.tsv\"]}";

    @Test
    void version1IsReadAndWrittenAsItAlwaysWas() {
        CommitRecord record = new CommitRecord(
                "nightly",
                0,
                3,
                List.of(new CommitRecord.Addition("_staging-x/0.staged", "day=1/new.tsv")),
                List.of("day=1/old.tsv"));

        assertThat(CommitRecord.parse(VERSION_1.getBytes(UTF_8))).isEqualTo(record);
        assertThat(new String(record.toJson(), UTF_8)).isEqualTo(VERSION_1);
    }

    @ParameterizedTest
    @CsvSource({
        "version\":1, version\":2",
        "day=1/old.tsv, ../outside.tsv",
        "day=1/old.tsv, /outside.tsv",
        "]}, ]",
        "remove, rename"
    })
    void aRecordThatCannotBeTrustedStopsReadersAndWriters(String good, String bad, @TempDir Path root)
            throws IOException {
        Path folder = root.resolve("data");
        Fixtures.idFile(root, "outside.tsv", 1);
        Fixtures.idFile(folder, "day=1/new.tsv", 2);
        Files.writeString(folder.resolve("_commit.json"), VERSION_1.replace(good, bad));
        List<String> before = Fixtures.tree(root);

        assertThatThrownBy(() -> Fixtures.ids(folder))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining("_commit.json cannot be used");
        assertThatThrownBy(() -> Scenario.APPEND.write(folder.toString()))
                .hasMessageContaining("_commit.json cannot be used");
        assertThat(Fixtures.tree(root)).isEqualTo(before);
    }
}
