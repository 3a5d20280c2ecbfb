package io.reactivedata.json;

/** Says what is wrong with a row. Where the row is, its reader knows. */
final class BadJson extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final int linesIn;

    BadJson(String reason) {
        this(reason, 0);
    }

    BadJson(String reason, int linesIn) {
        super(reason, null, false, false);
        this.reason = reason;
        this.linesIn = linesIn;
    }

    String reason() {
        return reason;
    }

    /** Returns the line breaks between the row's start and the fault. */
    int linesIn() {
        return linesIn;
    }
}
