package io.reactivedata.http;

import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The JSON of one page, taken apart. Rows keep their bytes, so that no number is rounded on the way. */
final class PageBody {
    private static final JsonFactory JSON = new JsonFactory();

    private final byte[] json;
    private final String rowsAt;
    private final List<String> pointers;
    private final Map<String, String> values = new HashMap<>();
    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private int rows;
    private boolean hasRows;

    private PageBody(byte[] json, String rowsAt, List<String> pointers) {
        this.json = json;
        this.rowsAt = rowsAt;
        this.pointers = pointers;
    }

    /** Returns what a response without a body means. */
    static PageBody empty() {
        return parse(new byte[] {'[', ']'}, "", List.of());
    }

    /** Finds the array of rows and some single values, all by JSON pointers. */
    static PageBody parse(byte[] json, String rowsAt, List<String> pointers) {
        PageBody body = new PageBody(json, rowsAt, pointers);
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            if (parser.nextToken() == null || parser.currentTokenLocation().getByteOffset() < 0) {
                throw new Failure("it is not JSON in UTF-8");
            }
            body.visit(parser, "");
            if (parser.nextToken() != null) {
                throw new Failure("it holds more than one JSON value");
            }
            return body;
        } catch (JacksonException e) {
            // The parser's own words quote the text, which may be a page that echoes the request.
            throw new Failure("it is not JSON, or is cut short"
                    + (e.getLocation() == null
                            ? ""
                            : ", at line " + e.getLocation().getLineNr()));
        }
    }

    private void visit(JsonParser parser, String at) {
        JsonToken token = parser.currentToken();
        if (at.equals(rowsAt)) {
            takeRows(parser);
        } else if (pointers.contains(at)) {
            if (token.isStructStart()) {
                throw new Failure("it has an object or array at " + at + ", and not a single value");
            }
            values.put(at, token == JsonToken.VALUE_NULL ? "" : parser.getString());
        } else if (token.isStructStart() && leadsOn(at)) {
            for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
                String step = Integer.toString(index);
                if (token == JsonToken.START_OBJECT) {
                    step = parser.currentName().replace("~", "~0").replace("/", "~1");
                    parser.nextToken();
                }
                visit(parser, at + "/" + step);
            }
        } else {
            parser.skipChildren();
        }
    }

    private boolean leadsOn(String at) {
        return rowsAt.startsWith(at + "/") || pointers.stream().anyMatch(pointer -> pointer.startsWith(at + "/"));
    }

    private void takeRows(JsonParser parser) {
        hasRows = true;
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            return;
        }
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            throw new Failure((rowsAt.isEmpty() ? "it is not an array" : "it has no array at " + rowsAt)
                    + ". Set rowsAt to where the rows are");
        }
        requireNoPointerIntoRows();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            int start = (int) parser.currentTokenLocation().getByteOffset();
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                throw new Failure("its row " + (rows + 1) + " is not an object");
            }
            parser.skipChildren();
            int end = (int) parser.currentTokenLocation().getByteOffset() + 1;
            for (int at = start; at < end; at++) {
                // Strings hold no bare line break, so these lie between tokens.
                json[at] = json[at] == '\n' || json[at] == '\r' ? (byte) ' ' : json[at];
            }
            lines.write(json, start, end - start);
            lines.write('\n');
            rows++;
        }
    }

    /** No value is looked for among the rows, and a missing one would pass for the last page. */
    private void requireNoPointerIntoRows() {
        for (String pointer : pointers) {
            if (pointer.equals(rowsAt) || pointer.startsWith(rowsAt + "/")) {
                throw new Failure(pointer + " points into its rows. Point to a value beside them, or page another way");
            }
        }
    }

    /** Tells whether there is anything where the rows should be, if only null. */
    boolean hasRows() {
        return hasRows;
    }

    int rows() {
        return rows;
    }

    /** Returns the rows as JSON Lines. */
    byte[] lines() {
        return lines.toByteArray();
    }

    /** Returns a value that is neither missing, null nor empty. */
    Optional<String> value(String pointer) {
        return Optional.ofNullable(values.get(pointer)).filter(value -> !value.isEmpty());
    }
}
