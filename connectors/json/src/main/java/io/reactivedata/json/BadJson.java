package io.reactivedata.json;

import io.reactivedata.text.internal.Flaw;

/** Says what is wrong with a row. Where the row is, its reader knows. */
final class BadJson extends Exception {
    private static final long serialVersionUID = 1;

    private final Flaw flaw;
    private final int linesIn;

    BadJson(String reason) {
        this(Flaw.of(reason));
    }

    BadJson(Flaw flaw) {
        this(flaw, 0);
    }

    BadJson(Flaw flaw, int linesIn) {
        super(flaw.toString(), null, false, false);
        this.flaw = flaw;
        this.linesIn = linesIn;
    }

    Flaw flaw() {
        return flaw;
    }

    /** Returns the line breaks between the row's start and the fault. */
    int linesIn() {
        return linesIn;
    }
}
