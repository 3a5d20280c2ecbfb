package io.reactivedata.examples.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.csv.Csv;
import io.reactivedata.test.postgres.PostgresServer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(printed, true, UTF_8);

    @Test
    void loadsTheGoodRowsAndNamesTheLineThatBreaksAConstraint(@TempDir Path folder) throws Exception {
        Path input = Files.writeString(folder.resolve("in.csv"), "id,name\n1,a\n2,b,stray\n3,c\n");
        String rejects = folder.resolve("rejects").toString();
        PostgresServer server = PostgresServer.shared();
        List<String> args = List.of(input.toString(), "t", rejects, server.r2dbcUrl("postgres"));

        assertThat(Load.run(args, out, out)).isZero();
        assertThat(Dataset.read(Csv.source(rejects))
                        .rows()
                        .map(row -> row.getString("raw"))
                        .collectList()
                        .block())
                .containsExactly("2,b,stray");

        try (Connection jdbc = server.connect("postgres")) {
            jdbc.createStatement().execute("CREATE UNIQUE INDEX ON t (id)");
            Files.writeString(input, "id,name\n4,d\n3,again\n");
            assertThat(Load.run(args, out, out)).isOne();

            ResultSet names = jdbc.createStatement().executeQuery("SELECT string_agg(name, '' ORDER BY id) FROM t");
            assertThat(names.next()).isTrue();
            assertThat(names.getString(1)).isEqualTo("ac");
        }
        assertThat(printed.toString(UTF_8)).contains("Loaded 2 rows", "in.csv, line 3");
    }
}
