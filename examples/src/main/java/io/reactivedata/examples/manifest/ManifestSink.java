package io.reactivedata.examples.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.Options;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.error.WriteException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32C;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A sink that needs all results to commit. It writes the column {@code text} as shards of lines, and publishes them with
 * one {@code manifest.tsv} that gives each shard's first row, row count and checksum. No worker knows where its shard
 * starts; the commit does. Readers go by the manifest alone, so its appearance is the commit.
 */
public record ManifestSink(String folder, int rowsPerShard) implements Sink {
    private static final String MANIFEST = "manifest.tsv";

    /** Loads the sink from lineage, for {@code catalog.sink("manifest", ManifestSink::load)}. */
    public static ManifestSink load(Options options) {
        return new ManifestSink(options.path("folder"), options.get("rowsPerShard", Integer.class));
    }

    @Override
    public Description describe() {
        return Description.of("manifest").with("folder", folder).with("rowsPerShard", rowsPerShard);
    }

    @Override
    public Mono<Transaction> begin(WriteContext context) {
        return Mono.fromCallable(() -> {
            if (!context.schema().field("text").type().equals(DataType.STRING)) {
                throw new SchemaException("Cannot write " + this + ": the column 'text' must be a string");
            }
            String commit = "# " + context.jobId() + " " + context.write() + " " + context.epoch();
            Path manifest = Path.of(folder, MANIFEST);
            if (!Files.exists(manifest)) {
                Files.createDirectories(Path.of(folder));
                // Each attempt has its own folder, so that the shards of a failed one are never published.
                return new Shards(
                        Files.createDirectory(Path.of(folder, "shards-" + UUID.randomUUID())),
                        manifest,
                        commit,
                        rowsPerShard);
            }
            if (Files.readString(manifest).startsWith(commit + "\n")) {
                return null; // This commit has been made before, so decline it.
            }
            throw new WriteException("Cannot write " + this + ": it has a manifest already");
        });
    }

    @SuppressWarnings("ArrayRecordComponent") // Shards are never compared.
    private record Shard(byte[] bytes, int rows, long checksum) {}

    private static final class Shards implements Transaction, PartWriter<Shard> {
        private final Path folder;
        private final Path manifest;
        private final String commit;
        private final int rowsPerShard;
        private int count;

        Shards(Path folder, Path manifest, String commit, int rowsPerShard) {
            this.folder = folder;
            this.manifest = manifest;
            this.commit = commit;
            this.rowsPerShard = rowsPerShard;
        }

        @Override
        public PartWriter<?> writer() {
            return this;
        }

        @Override
        public int chunkRows() {
            return rowsPerShard;
        }

        @Override
        public Shard encode(List<Block> chunk) {
            Block rows = Block.concat(chunk);
            StringBuilder lines = new StringBuilder();
            for (int row = 0; row < rows.rowCount(); row++) {
                String text = rows.row(row).getString("text");
                if (text == null || text.contains("\n") || text.contains("\r")) {
                    throw new ValueException("Cannot write " + rows.row(row) + " as one line");
                }
                lines.append(text).append('\n');
            }
            byte[] bytes = lines.toString().getBytes(UTF_8);
            CRC32C checksum = new CRC32C();
            checksum.update(bytes);
            return new Shard(bytes, rows.rowCount(), checksum.getValue());
        }

        @Override
        public Flux<WriteResult> append(Shard shard) {
            return Flux.from(Mono.fromCallable(() -> {
                Path file = writeDurably(folder.resolve(count++ + ".txt"), shard.bytes());
                return new WriteResult(
                        file.toString(),
                        shard.rows(),
                        shard.bytes().length,
                        Map.of("crc32c", Long.toHexString(shard.checksum())));
            }));
        }

        @Override
        public Flux<WriteResult> finish() {
            return Flux.empty();
        }

        @Override
        public Mono<Void> commit(List<WriteResult> results) {
            return Mono.fromCallable(() -> {
                        Path draft = writeDurably(
                                folder.resolve(MANIFEST), describe(results).getBytes(UTF_8));
                        // Unlike a rename, a link never replaces the manifest of a writer that came first.
                        return Files.createLink(manifest, draft);
                    })
                    .then()
                    .onErrorResume(
                            FileAlreadyExistsException.class,
                            e -> abort(e, results)
                                    .then(Mono.error(new CommitRefusedException(
                                            "Cannot create " + manifest + ": another writer came first", e))));
        }

        private String describe(List<WriteResult> shards) {
            StringBuilder text = new StringBuilder(commit + "\n");
            long firstRow = 0;
            for (WriteResult shard : shards) {
                String name =
                        folder.getFileName() + "/" + Path.of(shard.location()).getFileName();
                text.append(name + "\t" + firstRow + "\t" + shard.rows() + "\t"
                        + shard.details().get("crc32c") + "\n");
                firstRow += shard.rows();
            }
            return text.toString();
        }

        @Override
        public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
            return Mono.fromCallable(() -> {
                // Goes by the folder, because a shard whose write failed has no result.
                try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
                    for (Path file : files) {
                        Files.delete(file);
                    }
                }
                Files.delete(folder);
                return null;
            });
        }

        private static Path writeDurably(Path file, byte[] bytes) throws IOException {
            return Files.write(file, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
        }
    }
}
