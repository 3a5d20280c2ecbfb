package io.reactivedata.files.store;

import java.io.Serializable;

/**
 * The credentials and settings with which a source or sink reaches a store. Read tasks carry it, so it holds no open client, and
 * its {@code toString} no secret.
 */
public interface StoreConnection extends Serializable {
    /** Returns the store as this connection sees it. It is called for each file that is opened, and does no I/O. */
    Store store();
}
