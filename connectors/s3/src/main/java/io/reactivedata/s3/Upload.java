package io.reactivedata.s3;

import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What is known of a multipart upload. It is kept as a small object at the staged file's path, so that any writer can
 * complete or abort it.
 *
 * @param key where the object appears, in the same bucket
 * @param token a random mark that the object carries, which tells whether this upload made it
 * @param id empty until the upload has been created. No part is sent before the id is on record.
 * @param tags those of the parts in order, or none until all are there
 */
record Upload(String key, String token, String id, List<String> tags, long bytes) {
    private static final int VERSION = 1;

    static Upload planned(String key) {
        return new Upload(key, UUID.randomUUID().toString(), "", List.of(), 0);
    }

    Upload created(String newId) {
        return new Upload(key, token, newId, List.of(), 0);
    }

    Upload finished(List<String> partTags, long allBytes) {
        return new Upload(key, token, id, partTags, allBytes);
    }

    boolean isFinished() {
        return !tags.isEmpty();
    }

    static Upload parse(JsonNode json) {
        if (json.required("version").intValue() != VERSION) {
            throw new IllegalArgumentException("it needs a newer reactive-data");
        }
        return new Upload(
                json.required("key").stringValue(),
                json.required("token").stringValue(),
                json.required("upload").stringValue(),
                json.required("parts").valueStream().map(JsonNode::stringValue).toList(),
                json.required("bytes").longValue());
    }

    ObjectNode toJson() {
        ObjectNode json = JsonMapper.shared().createObjectNode();
        json.put("version", VERSION)
                .put("key", key)
                .put("token", token)
                .put("upload", id)
                .put("bytes", bytes);
        tags.forEach(json.putArray("parts")::add);
        return json;
    }
}
