package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Row;
import io.reactivedata.error.LineageException;
import io.reactivedata.testing.LineageSchema;

/** What the tests of lineage share. */
abstract class LineageFixture extends EngineFixture {
    final Catalog catalog = EveryOperator.catalog();

    /** Loads a plan from its text, which must fit the schema, and which the loaded plan must give again. */
    Dataset<Row> reloaded(Dataset<?> original) {
        String json = original.lineage().toJson();
        assertThat(LineageSchema.violations(json)).as(json).isEmpty();
        Dataset<Row> loaded = Dataset.fromLineage(Lineage.parse(json), catalog);
        assertThat(loaded.lineage().toJson()).isEqualTo(json);
        return loaded;
    }

    /** Returns a document of nodes, whose last is its output. Single quotes stand for double ones. */
    static String document(String... nodes) {
        return ("{'format':1,'nodes':[" + String.join(",", nodes) + "],'outputs':[" + (nodes.length - 1) + "]}")
                .replace('\'', '"');
    }

    static void assertRefused(Runnable action, String... words) {
        assertThatThrownBy(action::run).isInstanceOf(LineageException.class).hasMessageContainingAll(words);
    }
}
