package io.reactivedata;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.reactivedata");

    /** Each may use only those after it. */
    private static final List<String> LAYERS = List.of(
            "io.reactivedata",
            "io.reactivedata.internal.exec..",
            "io.reactivedata.internal.wiring..",
            "io.reactivedata.internal.job..",
            "io.reactivedata.internal.write..",
            "io.reactivedata.internal.planner..",
            "io.reactivedata.internal.read..",
            "io.reactivedata.internal.stage..",
            "io.reactivedata.internal.snapshot..",
            "io.reactivedata.internal.checkpoint..",
            "io.reactivedata.internal.lineage..",
            "io.reactivedata.internal.source..",
            "io.reactivedata.internal.positional..",
            "io.reactivedata.internal.keyed..",
            "io.reactivedata.internal.exchange..",
            "io.reactivedata.internal.operator..",
            "io.reactivedata.internal.spill..",
            "io.reactivedata.internal.flow..",
            "io.reactivedata.internal.monitor..",
            "io.reactivedata.monitor..",
            "io.reactivedata.internal.plan..",
            "io.reactivedata.function..",
            "io.reactivedata.connector..",
            "io.reactivedata.expr.internal..",
            "io.reactivedata.internal.bind..",
            "io.reactivedata.record..",
            "io.reactivedata.internal.key..",
            "io.reactivedata.expr",
            "io.reactivedata.block..",
            "io.reactivedata.error..");

    @Test
    void packagesDependOneWay() {
        ArchRuleDefinition.classes()
                .should()
                .resideInAnyPackage(LAYERS.toArray(String[]::new))
                .check(CORE);
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            ArchRuleDefinition.noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(0, layer).toArray(String[]::new))
                    .check(CORE);
        }
    }
}
