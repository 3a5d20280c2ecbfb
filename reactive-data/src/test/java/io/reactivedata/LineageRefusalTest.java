package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.function.FunctionName.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.EveryOperator.Item;
import io.reactivedata.block.Row;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Expr;
import io.reactivedata.function.RowPredicate;
import io.reactivedata.testing.LineageSchema;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.NamedSink;
import io.reactivedata.testing.ProbeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

class LineageRefusalTest extends LineageFixture {
    private static final String RANGE =
            "{'id':0,'op':'read','options':{'source':{'connector':'range','options':{'count':3}}}}";

    private static String after(String op, String options) {
        return document(RANGE, "{'id':1,'op':'" + op + "','inputs':[0],'options':{" + options + "}}");
    }

    private void assertNotLoaded(String json, String... words) {
        assertRefused(() -> Dataset.fromLineage(Lineage.parse(json), catalog), words);
    }

    @Test
    void aConcurrencyThatWouldBeIgnoredIsRefused() {
        assertNotLoaded(document(RANGE, "{'id':1,'op':'union','inputs':[0,0],'concurrency':2}"), "a concurrency");
    }

    @Test
    void whatIsNotDataHasNoLineage() {
        assertRefused(
                Dataset.range(1).map(Long.class, row -> 1L)::lineage,
                "without a name",
                "FunctionName",
                "map at LineageRefusalTest.java:");
        assertRefused(
                Dataset.of(Long.class, List.of(1L))::lineage, "in memory", "write them to files", "list of 1 Long");
        assertRefused(
                Dataset.from(Long.class, Flux.just(1L))::lineage, "publisher of Long", "Source that describes itself");
        assertRefused(Dataset.read(ProbeSource.of(1, 1))::lineage, "implement describe()", "read(probe)");
        assertRefused(Job.of(Dataset.range(1).write(new MemorySink()))::lineage, "implement describe()", "write at");
        assertRefused(
                Dataset.range(1).filter(named("f").with("x", new Object()).predicate(row -> true))::lineage,
                "java.lang.Object");
    }

    @Test
    void aMissingFunctionOrVersionListsWhatIsOffered() {
        Lineage lineage = Dataset.range(1)
                .as(Item.class)
                .map(Item.class, named("shift", 3).function(item -> item))
                .lineage();

        assertRefused(
                () -> Dataset.fromLineage(lineage, catalog),
                "function 'shift' version 3",
                "'shift' version 2",
                "'twice' version 1",
                "node 2 of the lineage: map at LineageRefusalTest.java:");
        assertNotLoaded(
                after("filterRows", "'in':{},'function':{'name':'twice','version':1}"),
                "'twice' version 1",
                "no RowPredicate");
        assertNotLoaded(after("map", "'in':{},'out':{},'function':{'name':'shift','version':2}"), "Cannot find 'by'");
        assertNotLoaded(
                after("filterRows", "'in':{},'function':{'name':'notThird','version':1,'arguments':{'n':4}}"),
                "Cannot use 'n'");
    }

    private static final class Later {
        record Item(long id, String name) {}
    }

    @Test
    void aRecordMustBeOfferedWithTheSameColumns() {
        Lineage lineage = Dataset.range(1).as(Item.class).lineage();

        assertRefused(() -> Dataset.fromLineage(lineage), "record 'Item'", "offers none");
        assertRefused(
                () -> Dataset.fromLineage(lineage, Catalog.empty().records(Later.Item.class)),
                "name: string",
                "made with [id: long not null]");
        assertThat(ids(Dataset.fromLineage(lineage, Catalog.empty().records(Later.Item.class, Item.class))))
                .containsExactly(0L);
    }

    @Test
    void noClassIsFoundByItsName() {
        assertNotLoaded(
                after("as", "'out':{'record':'" + Item.class.getName() + "','schema':[]}"), "Cannot find the record");
        assertNotLoaded(
                document(RANGE.replace("range", ProbeSource.class.getName())),
                "Cannot find the connector",
                "offers range");
    }

    @Test
    void aConnectionMustBeSupplied() {
        Lineage lineage = Job.of(Dataset.range(1).write(NamedSink.of("orders", new MemorySink())))
                .lineage();

        assertRefused(() -> Job.fromLineage(lineage, catalog), "connection 'orders'", "offers rejects");
        assertRefused(() -> Job.fromLineage(lineage, catalog.connection("orders", "text")), "no MemorySink");
    }

    @Test
    void aCatalogRefusesWhatItCouldNotFindAgain() {
        RowPredicate<Row> anonymous = row -> true;

        assertThatThrownBy(() -> catalog.functions(anonymous)).hasMessageContaining("without a name");
        assertThatThrownBy(() -> catalog.functions(EveryOperator.shift(1))).hasMessageContaining("fixed arguments");
        assertThatThrownBy(() -> catalog.functions(named("twice").predicate(anonymous)))
                .hasMessageContaining("twice");
    }

    @Test
    void textThatIsNoDocumentIsRefused() {
        String sound = document(RANGE);

        assertRefused(() -> Lineage.parse(""), "empty");
        assertRefused(() -> Lineage.parse("[]"), "not an object with a 'format'");
        assertRefused(() -> Lineage.parse(sound + sound), "more follows");
        assertRefused(() -> Lineage.parse(sound.replace("\"id\":0", "\"id\":0,\"id\":0")), "Duplicate");
        assertRefused(() -> Lineage.parse(sound.replace("\"id\":0", "\"id\":null")), "null");
        assertRefused(() -> Lineage.parse(sound.replace("\"id\":0", "\"id\":7")), "ids count up");
        assertRefused(() -> Lineage.parse(sound.replace("[0]", "[1]")), "outputs [1]");
        assertRefused(
                () -> Lineage.parse(document(RANGE, RANGE.replace("'id':0", "'id':1"))),
                "node 0",
                "leads to no output");
        IntStream.range(1, sound.length())
                .forEach(end -> assertRefused(() -> Lineage.parse(sound.substring(0, end)), "JSON"));
    }

    @Test
    void aNewerFormatIsRefusedWhateverItHolds() {
        assertRefused(() -> Lineage.parse("{\"steps\":{},\"other\":null,\"format\":2}"), "format 2", "Upgrade");
    }

    @Test
    void aCycleIsRefused() {
        assertRefused(() -> Lineage.parse(document("{'id':0,'op':'distinct','inputs':[0]}")), "cycle");
        assertRefused(
                () -> Lineage.parse(
                        document("{'id':0,'op':'distinct','inputs':[1]}", "{'id':1,'op':'distinct','inputs':[0]}")),
                "cycle",
                "in node 0");
    }

    @Test
    void whatIsTooLargeOrTooDeepIsRefused() {
        assertRefused(() -> Lineage.parse(" ".repeat(33 << 20)), "too large");
        assertRefused(() -> Lineage.parse("[" + "0,".repeat(4_000_000) + "0]"), "too large");
        assertRefused(() -> Lineage.parse(document("{},".repeat(100_000) + "{}")), "100001 nodes", "too large");
        assertRefused(() -> Lineage.parse("[".repeat(100_000)), "too deep");
        assertNotLoaded(
                after("filter", "'condition':[{'column':'id'}" + ",{'call':'not','operands':1}".repeat(1000) + "]"),
                "too deep");
    }

    @Test
    void whatCouldNotBeLoadedIsNotWrittenEither() {
        Expr deep = Stream.iterate(col("id"), Expr::negate)
                .skip(100_000)
                .findFirst()
                .orElseThrow();
        List<Object> endless = new ArrayList<>();
        endless.add(endless);

        assertRefused(Dataset.range(1).filter(deep)::lineage, "too deep", "filter at");
        assertRefused(
                Dataset.range(1).filter(named("f").with("x", endless).predicate(row -> true))::lineage, "too deep");
    }

    @Test
    void nothingInANodeIsPassedOver() {
        assertNotLoaded(after("pivot", ""), "operation 'pivot'", "newer release");
        assertNotLoaded(after("limit", "'rows':1,'offset':2"), "Cannot use 'offset'", "[rows]");
        assertNotLoaded(document(RANGE.replace("'count':3", "'count':3,'step':2")), "Cannot use 'step'");
        assertNotLoaded(after("filter", "'condition':[{'column':'id','literal':'int'}]"), "Cannot use 'column'");
        assertNotLoaded(document(RANGE.replace("'id':0", "'id':0,'note':''")), "Cannot use 'note'");
    }

    @Test
    void aValueThatTheApiWouldRefuseIsRefused() {
        assertNotLoaded(after("limit", "'rows':-1"), "-1 as 'rows'", "node 1");
        assertNotLoaded(after("limit", "'rows':1.5"), "1.5 as 'rows'");
        assertNotLoaded(after("sort", "'keys':[]"), "one or more");
        assertNotLoaded(after("join", "'kind':'ZIP'"), "takes 2");
        assertNotLoaded(document(RANGE.replace("3", "-3")), "range of -3");
        assertNotLoaded(after("filter", "'condition':[{'call':'not','operands':1}]"), "takes 1 operand,");
        assertNotLoaded(after("filter", "'condition':[]"), "leave 0 values");
        assertNotLoaded(after("filter", "'condition':[{'literal':'int','value':'3000000000'}]"), "3000000000");
        assertNotLoaded(
                after("filter", "'condition':[{'literal':'decimal(3,1)','value':'1e999999999'}]"), "decimal(3,1)");
        assertNotLoaded(after("filter", "'condition':[{'literal':'money'}]"), "type 'money'");
    }

    @Test
    void aCallWithOtherOperandsThanItTakesFailsBeforeTheFirstTask() {
        String id = "{'column':'id'},";
        for (String call : List.of(
                "{'call':'plus','operands':0}",
                id + "{'call':'plus','operands':1}",
                id + id + id + "{'call':'plus','operands':3}",
                id + "{'call':'nope','operands':1}")) {
            Dataset<Row> loaded =
                    Dataset.fromLineage(Lineage.parse(after("withColumn", "'name':'x','value':[" + call + "]")));

            assertThat(failureOf(loaded.schema())).as(call).isInstanceOf(SchemaException.class);
        }
    }

    @Test
    void theSchemaRefusesAMisshapenNode() {
        assertThat(LineageSchema.violations(after("limit", "'rows':1"))).isEmpty();
        assertThat(List.of(
                        after("limit", "'rows':-1"),
                        after("limit", ""),
                        after("pivot", ""),
                        after("filter", "'condition':[{'literal':'money'}]")))
                .allSatisfy(json -> assertThat(LineageSchema.violations(json)).isNotEmpty());
    }
}
