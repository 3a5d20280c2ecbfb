package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.RowOrigins;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.error.DataException;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.RowFault;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.error.internal.Causes;
import io.reactivedata.error.internal.Quotes;
import io.reactivedata.expr.internal.Supervisor;
import io.reactivedata.internal.plan.CallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one step does about failures: it says where they happened, and sets bad rows aside if the plan allows. */
public final class Guard implements Supervisor {

    private final CallSite site;
    private final @Nullable Consumer<BadRow> rejects;
    private final BooleanSupplier runStopped;

    public Guard(CallSite site, @Nullable Consumer<BadRow> rejects, BooleanSupplier runStopped) {
        this.site = site;
        this.rejects = rejects;
        this.runStopped = runStopped;
    }

    boolean setsRowsAside() {
        return rejects != null;
    }

    /** Lets a loop over slow rows end with its run, since workers are never interrupted. */
    @Override
    public void checkRunning() {
        if (runStopped.getAsBoolean()) {
            throw new CancellationException("The run has ended");
        }
    }

    /**
     * Deals with what was thrown for one row. If this returns, the row has been set aside. An {@link Error} says
     * nothing about the row, and always fails the run.
     */
    void rowFailed(Block block, int row, Throwable thrown) {
        String text = block.row(row).toString();
        DataException error = thrown instanceof ValueException bad
                ? located(traced(bad, block, row))
                : new FunctionException(
                        site.locate("The function failed on " + Quotes.passage(text) + ": " + Causes.describe(thrown)),
                        thrown);
        if (rejects == null || thrown instanceof Error) {
            throw error;
        }
        RowOrigins origins = block.origins().orElse(null);
        rejects.accept(new BadRow(
                origins == null ? null : origins.file(row), origins == null ? null : origins.line(row), text, error));
    }

    /** Returns the error for what a function threw that no single row is to blame for. */
    @Override
    public FunctionException functionFailed(Throwable thrown) {
        return new FunctionException(site.locate("The function failed: " + Causes.describe(thrown)), thrown);
    }

    public ValueException located(ValueException error) {
        return located(error, site);
    }

    /** Adds where its step was added to the error about a value. */
    public static ValueException located(ValueException error, CallSite site) {
        return new ValueException(site.locate(error.getMessage()), faultOf(error), error);
    }

    /** Adds where a row was read, if its block knows, to the error about it. */
    public static ValueException traced(ValueException error, Block block, int row) {
        return block.origins()
                .map(origins -> faultOf(error).at(origins.file(row), origins.line(row)))
                .map(fault -> new ValueException(String.valueOf(error.getMessage()), fault, error))
                .orElse(error);
    }

    private static RowFault faultOf(ValueException error) {
        return error.rowFault().orElseGet(() -> RowFault.inColumn(null, String.valueOf(error.getMessage())));
    }

    /** Returns a block that a function made, under the schema that was declared for it. */
    Block declared(Schema schema, @Nullable Block block) {
        if (block == null || !block.schema().sameShape(schema)) {
            throw new SchemaException(site.locate("The function returned " + (block == null ? null : block.schema())
                    + " where " + schema + " was declared"));
        }
        return locating(made -> {
                    for (int i = 0; i < schema.size(); i++) {
                        ColumnKernels.checkNulls(schema.field(i), made.column(i));
                    }
                    return made.withColumns(schema, made.columns());
                })
                .process(block);
    }

    /** Does some of the step's work, and has any bad value say where the step was added. */
    public <T> T locate(Supplier<T> work) {
        try {
            return work.get();
        } catch (ValueException e) {
            throw located(e);
        }
    }

    Kernel locating(Kernel kernel) {
        return block -> locate(() -> kernel.process(block));
    }

    /** Guards a kernel without side effects that fails for a whole block: halving the block finds the bad rows. */
    Kernel isolating(Schema output, Kernel kernel) {
        Kernel whole = locating(kernel);
        return block -> {
            if (rejects == null && block.origins().isEmpty()) {
                return whole.process(block);
            }
            List<Block> good = new ArrayList<>();
            isolate(kernel, block, good);
            return good.isEmpty() ? Block.empty(output) : Block.concat(good);
        };
    }

    private void isolate(Kernel kernel, Block block, List<Block> good) {
        try {
            good.add(kernel.process(block));
        } catch (ValueException e) {
            int half = block.rowCount() / 2;
            if (half == 0) {
                rowFailed(block, 0, e);
            } else {
                isolate(kernel, block.slice(0, half), good);
                isolate(kernel, block.slice(half, block.rowCount() - half), good);
            }
        }
    }
}
