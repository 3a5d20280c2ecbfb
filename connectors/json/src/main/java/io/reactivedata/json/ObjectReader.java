package io.reactivedata.json;

import io.reactivedata.block.StructBuilder;
import io.reactivedata.error.internal.Quotes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Appends objects to structs, whatever the order of their keys. A missing key is null. */
final class ObjectReader {
    /**
     * A key that is known.
     *
     * @param position its field in the struct
     * @param reader null if the key is not wanted
     */
    record Member(String key, int position, @Nullable ValueReader reader) {}

    /** What becomes of a key that is not known. */
    interface NewKeys {
        NewKeys IGNORED = key -> null;

        /** Returns null to pass over the key. */
        @Nullable
        BadJson errorFor(String key);
    }

    private static final int UNKNOWN = -1;

    private final Member[] members;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final NewKeys newKeys;

    ObjectReader(List<Member> members, NewKeys newKeys) {
        this.members = members.toArray(Member[]::new);
        this.newKeys = newKeys;
        members.forEach(member -> indexes.put(member.key, indexes.size()));
    }

    /** Reads the object whose opening brace is the current token. */
    void read(Tokens tokens, StructBuilder out) throws BadJson {
        int row = out.size();
        int filled = 0;
        int index = UNKNOWN;
        for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
            index = indexOf(key, index + 1);
            BadJson error = index == UNKNOWN ? newKeys.errorFor(key) : null;
            if (error != null) {
                throw error;
            }
            JsonToken token = tokens.next();
            Member member = index == UNKNOWN ? null : members[index];
            if (member == null || member.reader == null) {
                tokens.skipValue();
            } else if (out.field(member.position).size() > row) {
                throw repeated(key);
            } else {
                member.reader.read(token, tokens, out.field(member.position));
                filled++;
            }
        }
        if (filled < out.type().fields().size()) {
            fillMissing(out, row);
        }
        out.endStruct();
    }

    /** Keys mostly come in one order, which saves hashing them. */
    private int indexOf(String key, int likely) {
        return likely < members.length && members[likely].key.equals(key) ? likely : indexes.getOrDefault(key, UNKNOWN);
    }

    private void fillMissing(StructBuilder out, int row) throws BadJson {
        for (Member member : members) {
            if (member.reader != null && out.field(member.position).size() == row) {
                member.reader.appendNull(out.field(member.position));
            }
        }
    }

    static BadJson repeated(String key) {
        return new BadJson("an object has the key " + Quotes.of(key) + " twice, and one value would be lost");
    }
}
