package io.reactivedata.json;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.reactivedata.Dataset;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.Expr;
import io.reactivedata.test.internal.ReadingCases;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import reactor.core.publisher.Mono;

class SharedCasesTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return ReadingCases.of("json", Json::source);
    }

    @TestFactory
    Stream<DynamicTest> factsAboutARealDocument() throws IOException {
        String name = "earthquakes.json";
        Dataset<Row> document = Dataset.read(
                Json.source(ReadingCases.shared("public/real/" + name).toString()));
        Dataset<Row> features = document.explode("features");
        Expr properties = col("features").field("properties");
        Dataset<Double> depths = features.select(
                        col("features").field("geometry").field("coordinates"))
                .map(Double.class, row -> (Double) ((List<?>) row.get(0)).get(2));
        Map<String, Mono<?>> measures = Map.of(
                "rows", document.count(),
                "columns", document.schema().map(Schema::size),
                "length(features)", features.count(),
                "sum(features.properties.mag)", total(features, sum(properties.field("mag"))),
                "sum(features.properties.sig)", total(features, sum(properties.field("sig"))),
                "max(features.properties.time)", total(features, max(properties.field("time"))),
                "count(features.properties.felt is null)",
                        features.filter(properties.field("felt").isNull()).count(),
                "sum(features.geometry.coordinates[2])", total(depths, sum("value")));

        return Files.readAllLines(ReadingCases.shared("public/real/facts.tsv")).stream()
                .map(line -> List.of(line.split("\t", -1)))
                .filter(fact -> fact.get(0).equals(name))
                .map(fact -> dynamicTest(
                        fact.get(1),
                        () -> assertThat(((Number) measures.get(fact.get(1)).block()).doubleValue())
                                .isCloseTo(Double.parseDouble(fact.get(2)), within(1e-6))));
    }

    private static Mono<Object> total(Dataset<?> rows, Expr aggregate) {
        return rows.aggregate(aggregate).rows().single().map(row -> row.get(0));
    }
}
