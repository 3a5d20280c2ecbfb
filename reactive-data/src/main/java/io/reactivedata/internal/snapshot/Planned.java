package io.reactivedata.internal.snapshot;

import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.Piece;
import java.util.List;

/** A graph whose reads have been cut into pieces. */
public interface Planned {
    Graph graph();

    List<Piece> pieces(int place);

    int blockRows();
}
