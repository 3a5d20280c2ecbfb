package io.reactivedata.examples.predict;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.function.BatchMapper;
import io.reactivedata.function.Tensors;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.tribuo.Example;
import org.tribuo.Model;
import org.tribuo.MutableDataset;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.sgd.linear.LogisticRegressionTrainer;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** A logistic regression from Tribuo, which tells how likely each customer is to leave. */
final class ChurnModel implements BatchMapper {
    static final Schema SCORES =
            Schema.of("id", DataType.LONG).and("left", DataType.BOOLEAN).and("risk", DataType.DOUBLE);

    private static final String[] FEATURES = Customer.FEATURES.toArray(String[]::new);
    private static final Label LEFT = new Label("left");
    private static final Label STAYED = new Label("stayed");

    /** Held, as a logger that nothing refers to forgets its level. */
    private static final Logger TRIBUO_LOG = Logger.getLogger("org.tribuo");

    private final Model<Label> model;

    private ChurnModel(Model<Label> model) {
        this.model = model;
    }

    /** Fits a model to some batches, and saves it. */
    static void train(Iterable<Block> batches, Path file) throws IOException {
        TRIBUO_LOG.setLevel(Level.WARNING);
        LabelFactory labels = new LabelFactory();
        MutableDataset<Label> examples =
                new MutableDataset<>(new SimpleDataSourceProvenance("customers", labels), labels);
        for (Block batch : batches) {
            long[] left = Tensors.longs(batch, "left");
            examples.addAll(examplesOf(batch, row -> left[row] == 1 ? LEFT : STAYED));
        }
        // Tribuo's serializeToFile fails in a Turkish locale.
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
            out.writeObject(new LogisticRegressionTrainer().train(examples));
        }
    }

    /** Loads a file that {@link #train} has saved. Java serialization is safe only for files of your own. */
    static ChurnModel load(Path file) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
            return new ChurnModel(((Model<?>) in.readObject()).castModel(Label.class));
        }
    }

    @Override
    public Block apply(Block batch) {
        double[] risks = model.predict(examplesOf(batch, row -> LabelFactory.UNKNOWN_LABEL)).stream()
                .map(prediction -> requireNonNull(prediction.getOutputScores().get(LEFT.getLabel())))
                .mapToDouble(Label::getScore)
                .toArray();
        return batch.withColumns(SCORES, List.of(batch.column("id"), batch.column("left"), DoubleColumn.of(risks)));
    }

    private static List<Example<Label>> examplesOf(Block batch, IntFunction<Label> labels) {
        double[] matrix = Tensors.doubles(batch, Customer.FEATURES);
        int width = FEATURES.length;
        return IntStream.range(0, batch.rowCount())
                .<Example<Label>>mapToObj(row -> new ArrayExample<>(
                        labels.apply(row), FEATURES, Arrays.copyOfRange(matrix, row * width, (row + 1) * width)))
                .toList();
    }
}
