package io.reactivedata.csv;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.error.ReadException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class BadRowsTest extends CsvFixture {
    private static final String TOP = "Title\n\na,b\n1,\"two\r\nlines\"\n\n";

    @Test
    void anErrorNamesTheFileAndThePhysicalLine() {
        assertRefused(csv("a,b\n1,x\n", TOP + "2\n3,x\n4,y\n"), "2.csv, line 7", "1 field ", "has 2");
        assertRefused(csv(TOP + "2,x,y\n3,x\n4,y\n"), "line 7", "3 fields");
        assertRefused(csv(TOP + "2,x,,\n3,x\n4,y\n"), "line 7", "4 fields");
        assertRefused(csv(TOP + "2,\"x\n3,x\n"), "line 7", "never closed");
        assertRefused(csv(TOP + "2,\"x\n3,\"y\"\n4,z\n5,z\n"), "line 7", "closing quote");
    }

    @Test
    void aBadRowAtTheEndOfAShortFileDoesNotUnsettleTheGuesses() {
        assertRefused(csv("Title\na;b\n1;x\n2;y\n3\n4\n"), "line 5");
        assertRefused(csv("Title\na;b\n1;x\n2\n"), "line 4");
        assertRefused(csv("a;b\n1\n"), "line 2");
    }

    @Test
    void onlyTheBadRowsAreSetAsideInTheOrderOfTheirLines() {
        Outcome outcome = Outcome.of(csv("a,b\n1,1\n2,x\ny,3\n4\n5,5\n6,\"6\n7,7\n")
                .columnType("a", DataType.INT)
                .columnType("b", DataType.INT));

        assertThat(outcome.rows()).containsExactly(row(1, 1), row(5, 5), row(7, 7));
        assertThat(outcome.lines()).containsExactly(2L, 6L, 8L);
        assertThat(outcome.rejects()).containsExactly("3: 2,x", "4: y,3", "5: 4", "7: 6,\"6");
    }

    @Test
    void malformedRowsDoNotSwayTypes() {
        assertThat(schema(csv("a,b\n1,2\nx,y,z\n3,4\n"))).isEqualTo("{a: long, b: long}");
    }

    @Test
    void aValueInAnErrorIsBriefAndOnOneLine() {
        assertRefused(csv("a\n\"x\n" + "y".repeat(1000) + "\"\n").columnType("a", DataType.INT), "'x\\nyyy", "y...'");
    }

    @Test
    void limitsAreAdjustable() {
        CsvSource source = csv("a,b,c\n1,2,3\n4,\"" + "x\n".repeat(400_000) + "\",6\n");
        assertThat(rows(source)).hasSize(2);
        assertRefused(source.maxRowBytes(500_000), "line 3", "maxRowBytes");
        assertRefused(source.maxColumns(2), "line 1", "maxColumns");
    }

    @Test
    void aWrongDelimiterThatWouldPassALimitIsJustNotChosen() {
        assertThat(rows(csv("a,b\n1,\"x;\"\n" + "2,y\n".repeat(100)).maxRowBytes(50)))
                .hasSize(101);
    }

    @Test
    void veryWideFilesAreRead() {
        assertThat(rows(csv("a,".repeat(20_000) + "z\n" + "1,".repeat(20_000) + "2\n"))
                        .get(0))
                .hasSize(20_001)
                .endsWith(2L);
    }

    @Test
    void aDamagedFileGivesRowsOrAClearError() throws IOException {
        byte[] plain = (TOP + "2,\"x \"\"y\"\"\"\n-3.5e2,é\n2024-01-02 03:04:05+06:00,NA\n".repeat(3)).getBytes(UTF_8);
        List<byte[]> originals = List.of(plain, gzip(plain), new String(plain, UTF_8).getBytes(UTF_16));
        Random random = new Random(1);
        int refused = 0;
        int rounds = 3000;
        for (int round = 0; round < rounds; round++) {
            CsvSource source = csv(damage(originals.get(round % originals.size()), random));
            try {
                assertThat(rows(source.pieceBytes(10 + random.nextInt(100)))).isEqualTo(rows(source));
            } catch (ReadException e) {
                assertThat(e).hasMessageContaining("1.csv").hasMessageNotContaining("Exception");
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, rounds);
    }

    private static byte[] damage(byte[] original, Random random) {
        byte[] syntax = "\",;\n\r\\ \0".getBytes(UTF_8);
        byte[] bytes =
                Arrays.copyOf(original, random.nextBoolean() ? original.length : 1 + random.nextInt(original.length));
        for (int i = random.nextInt(4); i > 0; i--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : syntax[random.nextInt(syntax.length)];
        }
        return bytes;
    }

    private static byte[] gzip(byte[] text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text);
        }
        return bytes.toByteArray();
    }
}
