package io.reactivedata.internal.lineage;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Connector;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.connector.Options;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.error.LineageException;
import io.reactivedata.function.FunctionName;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.source.RangeSource;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the names in a document can stand for. Only a fresh copy is ever changed. */
public final class Registry {
    public static final Registry EMPTY = new Registry();

    private static final List<Class<?>> SINGLE_VALUES = List.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            BigInteger.class,
            String.class,
            byte[].class,
            UUID.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            Instant.class);

    private final Map<FunctionName, Function<Options, ?>> functions = new HashMap<>();
    private final Set<Class<?>> records = new LinkedHashSet<>();
    private final Map<String, Object> connections = new TreeMap<>();
    private final Map<String, Function<Options, ? extends Source>> sources = new TreeMap<>();
    private final Map<String, Function<Options, ? extends Sink>> sinks = new TreeMap<>();
    private @Nullable Set<String> allowedConnectors;
    private PathRules paths = PathRules.NONE;

    private Registry() {}

    private static final class Installed {
        static final List<Connector> CONNECTORS = Stream.concat(
                        Stream.of(RangeSource.CONNECTOR),
                        ServiceLoader.load(Connector.class, Connector.class.getClassLoader()).stream()
                                .map(ServiceLoader.Provider::get))
                .toList();
    }

    public Registry withFunction(FunctionName name, Function<Options, ?> factory) {
        if (functions.containsKey(name)) {
            throw new IllegalArgumentException("Cannot add the function " + name + " twice");
        }
        return with(copy -> copy.functions.put(name, factory));
    }

    public Registry withRecords(List<Class<?>> types) {
        return with(copy -> copy.records.addAll(types));
    }

    public Registry withConnection(String name, Object value) {
        return with(copy -> copy.connections.put(name, value));
    }

    public Registry withSource(String name, Function<Options, ? extends Source> factory) {
        return with(copy -> copy.sources.put(name, factory));
    }

    public Registry withSink(String name, Function<Options, ? extends Sink> factory) {
        return with(copy -> copy.sinks.put(name, factory));
    }

    public Registry allowing(List<String> connectors) {
        Set<String> more = new TreeSet<>(connectors);
        more.addAll(allowedConnectors == null ? Set.of() : allowedConnectors);
        return with(copy -> copy.allowedConnectors = more);
    }

    public Registry withPaths(UnaryOperator<PathRules> change) {
        return with(copy -> copy.paths = change.apply(paths));
    }

    private Registry with(Consumer<Registry> change) {
        Registry copy = new Registry();
        copy.functions.putAll(functions);
        copy.records.addAll(records);
        copy.connections.putAll(connections);
        copy.sources.putAll(sources);
        copy.sinks.putAll(sinks);
        copy.allowedConnectors = allowedConnectors;
        copy.paths = paths;
        change.accept(copy);
        return copy;
    }

    PathRules paths() {
        return paths;
    }

    Object function(FunctionName name, Options arguments, Class<?> shape) {
        Function<Options, ?> factory = functions.get(name);
        if (factory == null) {
            throw missing("function " + name, functions.keySet());
        }
        return as(shape, factory.apply(arguments), "function " + name);
    }

    /** Finds a class by its simple name, and by its columns, which must be those that the plan was made with. */
    Class<?> record(String name, Schema schema) {
        List<Class<?>> named = Stream.concat(records.stream(), SINGLE_VALUES.stream())
                .filter(type -> type.getSimpleName().equals(name))
                .distinct()
                .toList();
        if (named.isEmpty()) {
            throw missing(
                    "record '" + name + "'",
                    records.stream().map(Class::getSimpleName).toList());
        }
        List<Class<?>> alike = named.stream()
                .filter(type -> Binding.of(type).schema().equals(schema))
                .toList();
        if (alike.size() > 1) {
            throw new LineageException("Cannot tell which record '" + name + "' is meant: the catalog offers " + alike
                    + ", with the same columns");
        }
        return alike.stream()
                .findAny()
                .orElseThrow(
                        () -> new LineageException("Cannot use the catalog's record '" + name + "': it has the columns "
                                + columns(Binding.of(named.get(0)).schema()) + ", and the lineage was made with "
                                + columns(schema)));
    }

    private static List<String> columns(Schema schema) {
        return schema.fields().stream()
                .map(field -> field + (field.nullable() ? "" : " not null"))
                .toList();
    }

    <T> NamedConnection<T> connection(String name, Class<T> type) {
        Object value = connections.get(name);
        if (value == null) {
            throw missing("connection '" + name + "'", connections.keySet());
        }
        return new NamedConnection<>(name, as(type, value, "connection '" + name + "'"));
    }

    Source source(String name, Options options) {
        checkAllowed(name);
        Function<Options, ? extends Source> own = sources.get(name);
        return own != null
                ? own.apply(options)
                : installed(name, sources.keySet()).source(options);
    }

    Sink sink(String name, Options options) {
        checkAllowed(name);
        Function<Options, ? extends Sink> own = sinks.get(name);
        return own != null
                ? own.apply(options)
                : installed(name, sinks.keySet()).sink(options);
    }

    private void checkAllowed(String connector) {
        if (allowedConnectors != null && !allowedConnectors.contains(connector)) {
            throw new LineageException(
                    "Cannot use the connector '" + connector + "': the catalog allows only " + allowedConnectors);
        }
    }

    private static Connector installed(String name, Set<String> own) {
        List<Connector> named = Installed.CONNECTORS.stream()
                .filter(connector -> connector.name().equals(name))
                .toList();
        if (named.isEmpty()) {
            throw missing(
                    "connector '" + name + "' on the class path or",
                    Stream.concat(own.stream(), Installed.CONNECTORS.stream().map(Connector::name))
                            .toList());
        }
        if (named.size() > 1) {
            throw new LineageException("Cannot tell which connector '" + name + "' is meant: the class path has "
                    + named.size() + ". Add the right one to the catalog");
        }
        return named.get(0);
    }

    private static <T> T as(Class<T> type, @Nullable Object value, String what) {
        if (!type.isInstance(value)) {
            throw new LineageException("Cannot use the catalog's " + what + " here: it is no " + type.getSimpleName());
        }
        return type.cast(requireNonNull(value));
    }

    private static LineageException missing(String what, Collection<?> offered) {
        String offers =
                offered.stream().map(Object::toString).sorted().distinct().collect(Collectors.joining(", "));
        return new LineageException(
                "Cannot find the " + what + " in the catalog, which offers " + (offers.isEmpty() ? "none" : offers));
    }
}
