package io.reactivedata.files.store;

import io.reactivedata.error.DataException;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds stores by URI scheme. */
final class Stores {
    /** Two letters at least, because one is a Windows drive. */
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+)://");

    private static final Store LOCAL = new LocalStore();
    private static final Map<String, Store> BY_SCHEME = load();

    private Stores() {}

    static Store find(String pathOrUri) {
        Matcher scheme = SCHEME.matcher(pathOrUri);
        if (!scheme.lookingAt()) {
            return LOCAL;
        }
        Store store = BY_SCHEME.get(scheme.group(1).toLowerCase(Locale.ROOT));
        if (store == null) {
            throw new DataException("Cannot find a store for the scheme '" + scheme.group(1)
                    + "': add its connector to the class path. Known schemes: " + BY_SCHEME.keySet());
        }
        return store;
    }

    private static Map<String, Store> load() {
        Map<String, Store> stores = new TreeMap<>(Map.of("file", LOCAL));
        for (Store store : ServiceLoader.load(Store.class, Store.class.getClassLoader())) {
            store.schemes().forEach(scheme -> stores.putIfAbsent(scheme, store));
        }
        return stores;
    }
}
