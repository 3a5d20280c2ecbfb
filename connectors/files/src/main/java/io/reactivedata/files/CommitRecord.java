package io.reactivedata.files;

import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import io.reactivedata.files.store.StoredFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The files that one commit adds to a folder and removes from it. Creating the record is the commit; the rest is
 * tidying up that any writer can finish, and that readers do in their heads meanwhile. Paths are relative to the folder.
 */
record CommitRecord(String job, int write, long epoch, List<Addition> add, List<String> remove) {
    static final String NAME = "_commit.json";

    private static final int VERSION = 1;

    /** A file that is still at {@code staged}, or else at {@code path}. */
    record Addition(String staged, String path) {}

    /** Returns the record that a folder holds, if a commit is under way there or was left unfinished. */
    static Optional<CommitRecord> find(Store store, String folder) throws IOException {
        String path = StorePaths.child(folder, NAME);
        Optional<StoreEntry> entry = Io.find(store.describeFile(path));
        if (entry.isEmpty()) {
            return Optional.empty();
        }
        try (StoredFile file = Io.get(store.open(path, entry.get().version()))) {
            byte[] json = new byte[Math.toIntExact(entry.get().size())];
            Io.await(file.read(0, ByteBuffer.wrap(json)));
            return Optional.of(parse(json));
        } catch (NoSuchFileException finishedMeanwhile) {
            return Optional.empty();
        } catch (JacksonException | IllegalArgumentException | ArithmeticException e) {
            throw new IOException("the commit record " + path + " cannot be used: " + e.getMessage(), e);
        }
    }

    static CommitRecord parse(byte[] json) {
        JsonNode record = JsonMapper.shared().readTree(json);
        int version = record.required("version").intValue();
        if (version != VERSION) {
            throw new IllegalArgumentException("it has version " + version + ", which needs a newer reactive-data");
        }
        return new CommitRecord(
                record.required("job").stringValue(),
                record.required("write").intValue(),
                record.required("epoch").longValue(),
                array(record, "add")
                        .map(file -> new Addition(inside(file.required("staged")), inside(file.required("path"))))
                        .toList(),
                array(record, "remove").map(CommitRecord::inside).toList());
    }

    private static Stream<JsonNode> array(JsonNode record, String name) {
        if (!record.required(name).isArray()) {
            throw new IllegalArgumentException("'" + name + "' is not an array");
        }
        return record.required(name).valueStream();
    }

    private static String inside(JsonNode node) {
        String path = node.stringValue();
        if (path == null
                || StorePaths.segments(path.replace('\\', '/')).stream()
                        .anyMatch(name -> name.isEmpty() || name.equals(".") || name.equals(".."))) {
            throw new IllegalArgumentException("the path '" + path + "' is not inside the folder");
        }
        return path;
    }

    byte[] toJson() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject();
            json.writeNumberProperty("version", VERSION);
            json.writeStringProperty("job", job);
            json.writeNumberProperty("write", write);
            json.writeNumberProperty("epoch", epoch);
            json.writeArrayPropertyStart("add");
            for (Addition file : add) {
                json.writeStartObject();
                json.writeStringProperty("staged", file.staged());
                json.writeStringProperty("path", file.path());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayPropertyStart("remove");
            remove.forEach(json::writeString);
            json.writeEndArray();
            json.writeEndObject();
        }
        return bytes.toByteArray();
    }
}
