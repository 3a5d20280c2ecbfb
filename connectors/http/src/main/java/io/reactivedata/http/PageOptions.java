package io.reactivedata.http;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.NamedConnection;
import java.io.Serializable;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of a {@link PagedSource}. Only a fresh copy is ever changed. */
final class PageOptions implements Serializable, Cloneable {
    private static final long serialVersionUID = 1;

    static final int SAMPLE_PAGES = 3;
    static final int MAX_PAGE_BYTES = 32 << 20;

    final Url url;

    @Nullable
    NamedConnection<HttpConnection> connection;

    Paging paging = new Paging.LinkHeader();
    String rowsAt = "";

    @Nullable
    String hasMoreAt;

    boolean allowsMissingRows;
    int samplePages = SAMPLE_PAGES;
    int maxPageBytes = MAX_PAGE_BYTES;

    @Nullable
    Schema schema;

    Map<String, DataType> columnTypes = Map.of();

    PageOptions(Url url) {
        this.url = url;
    }

    PageOptions with(Consumer<PageOptions> change) {
        try {
            PageOptions copy = (PageOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
