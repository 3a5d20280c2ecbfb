package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.reactivedata.internal.lineage.OpForms;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.testing.MemorySink;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineageFormsTest extends LineageFixture {
    @Test
    void everyOperationHasAStoredFormOrAStatedRefusal() {
        List<Class<?>> operations = new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("io.reactivedata")
                        .stream()
                        .filter(type -> type.isAssignableTo(Op.class) && !type.isInterface())
                        .<Class<?>>map(JavaClass::reflect)
                        .toList();

        assertThat(operations)
                .hasSizeGreaterThan(20)
                .filteredOn(type -> !OpForms.knows(type))
                .as("missing from OpForms")
                .isEmpty();
    }

    @Test
    void everyStoredFormIsTested() {
        String documents = EveryOperator.STEPS.values().stream()
                        .map(step -> step.apply(Dataset.range(1)).lineage().toJson())
                        .collect(Collectors.joining())
                + EveryOperator.job(new MemorySink(), new MemorySink()).lineage();

        assertThat(OpForms.names())
                .filteredOn(name -> !documents.contains("\"op\":\"" + name + "\""))
                .as("missing from EveryOperator")
                .isEmpty();
    }

    private static List<String> fingerprints(Dataset<?> dataset) {
        return PlanWriter.fingerprints(List.of(dataset.plan()));
    }

    @Test
    void fingerprintsChangeWithAStepAndNotWithItsLineOrConcurrency() {
        List<String> first =
                fingerprints(Dataset.range(9).filter(col("id").gt(1)).limit(2));
        List<String> tuned = fingerprints(Dataset.range(9)
                .concurrency(3)
                .filter(col("id").gt(1))
                .concurrency(2)
                .limit(2));
        List<String> changed =
                fingerprints(Dataset.range(9).filter(col("id").gt(1L)).limit(2));

        assertThat(tuned).isEqualTo(first);
        assertThat(IntStream.range(0, 3).filter(id -> !changed.get(id).equals(first.get(id))))
                .containsExactly(1);
    }

    @Test
    void fingerprintsPutInWordsWhatHasNoStoredForm() {
        Dataset<?> plan = Dataset.of(Long.class, List.of(1L))
                .filter(value -> true)
                .write(new MemorySink())
                .preserveData();

        assertThat(fingerprints(plan))
                .satisfiesExactly(
                        read -> assertThat(read).contains("list of 1 Long"),
                        filter -> assertThat(filter).contains("an anonymous function"),
                        write -> assertThat(write).contains("\"sink\":\"memory\""));
    }
}
