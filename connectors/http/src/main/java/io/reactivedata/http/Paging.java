package io.reactivedata.http;

import io.reactivedata.connector.Description;
import io.reactivedata.error.ReadException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** How an API says where its next page is. */
sealed interface Paging extends Serializable {
    /** Returns the URL of the first page. */
    default Url first(Url given) {
        return given;
    }

    /** Returns the URL of the page after one, if there is any. */
    Optional<Url> next(Url asked, Response response, PageBody body);

    /** Returns the JSON pointers to the values that it needs of a body. */
    default List<String> pointers() {
        return List.of();
    }

    /** Tells whether it goes on counting until a page is empty, even if the server takes no notice. */
    default boolean counts() {
        return false;
    }

    Description describe(Description source);

    record LinkHeader() implements Paging {
        @Override
        public Optional<Url> next(Url asked, Response response, PageBody body) {
            return Links.next(response.headers().getAll("Link")).map(link -> Requests.follow(response.url(), link));
        }

        @Override
        public Description describe(Description source) {
            return source;
        }
    }

    record NextUrl(String pointer) implements Paging {
        @Override
        public Optional<Url> next(Url asked, Response response, PageBody body) {
            return body.value(pointer).map(link -> Requests.follow(response.url(), link));
        }

        @Override
        public List<String> pointers() {
            return List.of(pointer);
        }

        @Override
        public Description describe(Description source) {
            return source.with("nextUrlAt", pointer);
        }
    }

    record Cursor(String pointer, String parameter) implements Paging {
        @Override
        public Optional<Url> next(Url asked, Response response, PageBody body) {
            return body.value(pointer).map(cursor -> asked.with(parameter, cursor));
        }

        @Override
        public List<String> pointers() {
            return List.of(pointer);
        }

        @Override
        public Description describe(Description source) {
            return source.with("cursorAt", pointer).with("cursorParameter", parameter);
        }
    }

    /** A parameter that counts pages, or else rows. One that the URL has already says where to start. */
    record Counter(String parameter, long start, boolean countsRows) implements Paging {
        @Override
        public Url first(Url given) {
            return given.with(parameter, Long.toString(valueIn(given)));
        }

        @Override
        public Optional<Url> next(Url asked, Response response, PageBody body) {
            return body.rows() == 0
                    ? Optional.empty()
                    : Optional.of(
                            asked.with(parameter, Long.toString(valueIn(asked) + (countsRows ? body.rows() : 1))));
        }

        private long valueIn(Url url) {
            String value = url.parameter(parameter).orElse(Long.toString(start));
            if (!value.matches("\\d{1,18}")) {
                throw new ReadException(
                        "Cannot read " + url + ": its parameter '" + parameter + "' is not a number to count from");
            }
            return Long.parseLong(value);
        }

        @Override
        public boolean counts() {
            return true;
        }

        @Override
        public Description describe(Description source) {
            return countsRows
                    ? source.with("offsetParameter", parameter)
                    : source.with("pageParameter", parameter).with("firstPage", start);
        }
    }
}
