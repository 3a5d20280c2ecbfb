package io.reactivedata.benchmarks.kafka;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** A message of about 120 bytes, and the parser that an application would write for it on Jackson's streaming API. */
record Event(long id, long time, String user, String page, int millis, double amount, boolean mobile) {
    static final Schema SCHEMA = Schema.of("id", DataType.LONG)
            .and("time", DataType.LONG)
            .and("user", DataType.STRING)
            .and("page", DataType.STRING)
            .and("millis", DataType.INT)
            .and("amount", DataType.DOUBLE)
            .and("mobile", DataType.BOOLEAN);

    private static final JsonFactory JSON = new JsonFactory();

    static Event madeUp(long id) {
        long random = (id * 0x9E3779B97F4A7C15L) >>> 24;
        return new Event(
                id,
                1_767_225_600_000L + 3 * id,
                "user-" + random % 50_000,
                "/items/" + random % 997,
                (int) (random % 900),
                (double) (random % 100_003) / 100,
                random % 3 == 0);
    }

    String toJson() {
        return "{\"id\":" + id + ",\"time\":" + time + ",\"user\":\"" + user + "\",\"page\":\"" + page
                + "\",\"millis\":" + millis + ",\"amount\":" + amount + ",\"mobile\":" + mobile + "}";
    }

    static Event parse(byte[] json) {
        long id = 0;
        long time = 0;
        String user = "";
        String page = "";
        int millis = 0;
        double amount = 0;
        boolean mobile = false;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                parser.nextToken();
                switch (key) {
                    case "id" -> id = parser.getLongValue();
                    case "time" -> time = parser.getLongValue();
                    case "user" -> user = parser.getString();
                    case "page" -> page = parser.getString();
                    case "millis" -> millis = parser.getIntValue();
                    case "amount" -> amount = parser.getDoubleValue();
                    case "mobile" -> mobile = parser.getBooleanValue();
                    default -> parser.skipChildren();
                }
            }
        }
        return new Event(id, time, user, page, millis, amount, mobile);
    }
}
