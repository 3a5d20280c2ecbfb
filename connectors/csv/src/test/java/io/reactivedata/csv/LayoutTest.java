package io.reactivedata.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.reactivedata.test.Connectors;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LayoutTest extends CsvFixture {
    static Stream<Arguments> guesses() {
        return Stream.of(
                arguments("tabs among commas", "a\tb\nx, y, z\t1\n", "[{a=x, y, z, b=1}]"),
                arguments("pipes", "a|b\nx,y;z|\"p|q\"\n", "[{a=x,y;z, b=p|q}]"),
                arguments("decimal commas", "a;b\n1,5;2,5\n3,5;4\n", "[{a=1.5, b=2.5}, {a=3.5, b=4.0}]"),
                arguments("a comma in the header too", "x, y;z\nfoo;1,25\n", "[{x, y=foo, z=1.25}]"),
                arguments("lists in a field", "a,b\nx,p|q|r\ny,p|12|r\n", "[{a=x, b=p|q|r}, {a=y, b=p|12|r}]"),
                arguments("one column", "a\nx;y\nz\nw\n", "[{a=x;y}, {a=z}, {a=w}]"),
                arguments("a sep= line", "sep=:\r\na:b\r\n1,2:x\r\n", "[{a=1.2, b=x}]"),
                arguments("mixed line ends", "a,b\r1,x\r\n2,y\n", "[{a=1, b=x}, {a=2, b=y}]"),
                arguments("a byte order mark before a quote", "\uFEFF\"a\",b\n1,2", "[{a=1, b=2}]"),
                arguments("a stray quote", "a,b\n5\" pipe,1\n3\",2\n", "[{a=5\" pipe, b=1}, {a=3\", b=2}]"),
                arguments("a backslash that escapes", "a,b\n\"x \\\"y\\\" \\z\",1\n", "[{a=x \"y\" \\z, b=1}]"),
                arguments("a backslash that does not", "a,b\n\"C:\\\",\"\"\"\"\n", "[{a=C:\\, b=\"}]"),
                arguments("spaces after commas", "a, b, c\n1, \"x, y\" , z\n", "[{a=1, b=x, y, c=z}]"),
                arguments("spaces in values", "a,b\n 1 , x \n", "[{a=1, b= x }]"),
                arguments("blank lines", "\n\na,b\n  \n1,2\n\n", "[{a=1, b=2}]"),
                arguments("a row of nulls", "a,b\n,\n1,2\n", "[{a=null, b=null}, {a=1, b=2}]"),
                arguments("a trailing delimiter", "a,b\n1,2,\n3,,\n", "[{a=1, b=2}, {a=3, b=null}]"),
                arguments("titles", "Report\nFor Ann, Bob, and Cy\n\na,b\n1,2\n", "[{a=1, b=2}]"),
                arguments("a title over text", "Staff\na,b\nx,y\n", "[{a=x, b=y}]"),
                arguments("a title with a comma", "Report, 2024\na;b\n1,5;2\n2,5;3\n", "[{a=1.5, b=2}, {a=2.5, b=3}]"),
                arguments("padded titles", "Report,,\nMade:,2024-01-02,\n,,\na,b,c\nx,y,z\n", "[{a=x, b=y, c=z}]"),
                arguments("a padded title alone", "Report,\na,b\n1,2\n", "[{a=1, b=2}]"),
                arguments("a padded title over text", "Staff list,\na,b\nx,y\n", "[{a=x, b=y}]"),
                arguments("many titles", "note\n".repeat(40) + "a,b\n1,2\n", "[{a=1, b=2}]"),
                arguments(
                        "a title over a sparse header",
                        "Report\n,b\n0,2\n1,3\n",
                        "[{column_1=0, b=2}, {column_1=1, b=3}]"),
                arguments(
                        "a sparse header",
                        "a,,\nx,y,z\np,q,r\n",
                        "[{a=x, column_2=y, column_3=z}, {a=p, column_2=q, column_3=r}]"),
                arguments("repeated names", "a,a,a_2,a\n1,2,3,4\n", "[{a=1, a_3=2, a_2=3, a_4=4}]"),
                arguments("years as names", "a,2023,2024\nx,1,2\n", "[{a=x, 2023=1, 2024=2}]"),
                arguments("positions as names", "0,1\n5,6\n", "[{0=5, 1=6}]"),
                arguments("no header", "1,x\n2,y\n", "[{column_1=1, column_2=x}, {column_1=2, column_2=y}]"),
                arguments("nothing but blank lines", "\n\r\n", "[]"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void guesses(String kind, String text, String expected) {
        assertThat(Connectors.rows(csv(text))).as(kind).hasToString(expected);
    }

    @Test
    void aHeaderAloneGivesColumnsAndNoRows() {
        CsvSource source = csv("a;b");
        assertThat(schema(source)).isEqualTo("{a: string, b: string}");
        assertThat(rows(source)).isEmpty();
    }

    @Test
    void dataIsNeverSkippedAsATitle() {
        assertRefused(csv("a,b\n1,2,3\n4,5,6\n"), "line 2", "3 fields");
        assertRefused(csv("a,b\nx,y,z\np,q,r\n"), "line 2");
        assertRefused(csv("a,b,c\n1,2,3\np,q\n4,5\n"), "line 3");
        assertRefused(csv("price\n1,5\n2,5\n"), "line 2", "delimiter");
        assertRefused(csv("name\nAnn\nSmith, Jo\nDoe, Al\n"), "line 3");
    }

    @Test
    void optionsOverrideEveryGuess() {
        assertThat(rows(csv("price\n1,5\n").delimiter(';'))).containsExactly(row(1.5));
        assertThat(rows(csv("a,b\n'x,y',\"z\n").quote('\''))).containsExactly(row("x,y", "\"z"));
        assertThat(rows(csv("a,b\n\"x,\"y\"\n").noQuotes())).containsExactly(row("\"x", "\"y\""));
        assertThat(rows(csv("a,b\n\"x^\",y\",1\n").escape('^'))).containsExactly(row("x\",y", 1L));
        assertThat(rows(csv("a, b\nx, y\n").trimSpaces(false))).containsExactly(row("x", " y"));
        assertThat(rows(csv("a,b\nx , y\n").trimSpaces(true))).containsExactly(row("x", "y"));
        assertThat(rows(csv("a,b\nx,y\n").header(false))).containsExactly(row("a", "b"), row("x", "y"));
        assertThat(rows(csv("5,6\n7,8\n").header(true))).containsExactly(row(7L, 8L));
        assertThat(schema(csv("\"x,y\nc,d\na,b\n1,2\n").skipLines(2))).isEqualTo("{a: long, b: long}");
        assertThat(schema(csv("x,\na,b\n1,2\n").skipLines(0))).isEqualTo("{x: string, column_2: string}");
    }

    @Test
    void namesAreGivenByPosition() {
        assertThat(rows(csv("x,y\n").columnNames("a", "b"))).containsExactly(row("x", "y"));
        assertThat(Connectors.rows(csv("x,y\n1,2\n").columnNames("a", "b"))).hasToString("[{a=1, b=2}]");
        assertRefused(csv("x,y\n").columnNames("a"), "1.csv, line 1", "columnNames");
    }

    @Test
    void eachFileHasItsOwnLayout() {
        assertThat(Connectors.rows(csv("a,b\n1.5,x\n", "", "Title\nc;a\ntrue;2,5\n", "a,b\n")))
                .hasToString("[{a=1.5, b=x, c=null}, {a=2.5, b=null, c=true}]");
    }

    @Test
    void senselessOptionsAreRefusedAtOnce() {
        CsvSource source = Csv.source("nowhere");
        List<Runnable> misuses = List.of(
                () -> source.delimiter('\n'),
                () -> source.delimiter('§'),
                () -> source.skipLines(-1),
                () -> source.columnNames("a", "a"),
                () -> source.decimalMark(';'),
                () -> source.datePattern("bb"),
                () -> source.maxRowBytes(0));
        misuses.forEach(misuse -> assertThatIllegalArgumentException().isThrownBy(misuse::run));
    }
}
