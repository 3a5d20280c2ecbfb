package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import io.reactivedata.parquet.internal.format.Node.Repeated;
import io.reactivedata.parquet.internal.format.Node.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Turns a footer's schema elements into nodes, following the format's rules for older forms of lists and maps. */
final class SchemaParser {
    private final Iterator<SchemaElement> elements;
    private final ReadOptions options;
    private int leafCount;

    /** An element with its children and the levels at which it is present. */
    private record Tree(SchemaElement element, List<String> path, int definition, int repetition, List<Tree> children) {
        boolean is(FieldRepetitionType type) {
            return element.getRepetition_type() == type;
        }

        boolean isLeaf() {
            return children.isEmpty() && element.isSetType();
        }
    }

    SchemaParser(List<SchemaElement> elements, ReadOptions options) {
        this.elements = elements.iterator();
        this.options = options;
    }

    List<Node> parse() {
        List<Tree> roots = children(next(), List.of(), 0, 0);
        if (elements.hasNext()) {
            throw FormatException.damaged("its schema has elements that belong to no field");
        }
        return fields(roots);
    }

    static Schema schemaOf(List<Node> nodes) {
        return Schema.of(nodes.stream().map(Node::field).toList());
    }

    private SchemaElement next() {
        if (!elements.hasNext()) {
            throw FormatException.damaged("its schema ends too soon");
        }
        return elements.next();
    }

    private List<Tree> children(
            SchemaElement parent, List<String> parentPath, int parentDefinition, int parentRepetition) {
        List<Tree> children = new ArrayList<>();
        for (int i = 0; i < parent.getNum_children(); i++) {
            options.check(Limit.DEPTH, parentPath.size() + 1, "the depth of the schema");
            SchemaElement element = next();
            FieldRepetitionType type = element.getRepetition_type();
            if (type == null) {
                throw FormatException.damaged(
                        "field '" + element.getName() + "' is not required, optional or repeated");
            }
            List<String> path = Stream.concat(parentPath.stream(), Stream.of(element.getName()))
                    .toList();
            int definition = parentDefinition + (type == FieldRepetitionType.REQUIRED ? 0 : 1);
            int repetition = parentRepetition + (type == FieldRepetitionType.REPEATED ? 1 : 0);
            Tree child =
                    new Tree(element, path, definition, repetition, children(element, path, definition, repetition));
            // A group without fields has no column, and so no data.
            if (child.isLeaf() || !child.children.isEmpty()) {
                children.add(child);
            }
        }
        return children;
    }

    private List<Node> fields(List<Tree> trees) {
        Set<String> stated = trees.stream().map(tree -> tree.element.getName()).collect(Collectors.toSet());
        Map<String, Integer> uses = new HashMap<>();
        List<Node> fields = new ArrayList<>();
        for (Tree tree : trees) {
            String name = tree.element.getName();
            String unique;
            int use;
            do {
                use = uses.merge(name, 1, Integer::sum);
                unique = use == 1 ? name : name + "_" + use;
            } while (use > 1 && stated.contains(unique));
            fields.add(field(tree, unique));
        }
        return List.copyOf(fields);
    }

    /** A repeated field outside any list or map is itself a list that is never null. */
    private Node field(Tree tree, String name) {
        if (tree.is(FieldRepetitionType.REPEATED)) {
            return list(name, false, tree.definition - 1, value(tree, "element"));
        }
        return value(tree, name);
    }

    /** Returns the node for one occurrence of a field. */
    private Node value(Tree tree, String name) {
        boolean nullable = tree.is(FieldRepetitionType.OPTIONAL);
        if (tree.isLeaf()) {
            return leaf(tree, name, nullable);
        }
        LogicalType logical = Annotations.of(tree.element);
        Tree first = tree.children.get(0);
        boolean wrapsRepeated = tree.children.size() == 1 && first.is(FieldRepetitionType.REPEATED);
        if (wrapsRepeated && logical.isSetMAP() && first.children.size() == 2) {
            Struct entry = struct(first, "element", false);
            DataType type = DataType.map(
                    entry.children().get(0).field(), entry.children().get(1).field());
            return new Repeated(new SchemaField(name, type, nullable, Map.of()), tree.definition, entry);
        }
        // A map without values is a list of its keys.
        if (wrapsRepeated && (logical.isSetLIST() || logical.isSetMAP())) {
            Node element = isElement(first, tree) ? value(first, "element") : field(first.children.get(0), "element");
            return list(name, nullable, tree.definition, element);
        }
        return struct(tree, name, nullable);
    }

    /** Tells whether a list's repeated field is the element, as in the old two-level form, and not a wrapper of it. */
    private static boolean isElement(Tree repeated, Tree list) {
        String name = repeated.element.getName();
        return repeated.children.size() != 1
                || repeated.children.get(0).is(FieldRepetitionType.REPEATED)
                || name.equals("array")
                || name.equals(list.element.getName() + "_tuple");
    }

    private static Node list(String name, boolean nullable, int definition, Node element) {
        return new Repeated(
                new SchemaField(name, DataType.list(element.field()), nullable, Map.of()), definition, element);
    }

    private Struct struct(Tree tree, String name, boolean nullable) {
        List<Node> fields = fields(tree.children);
        Map<String, String> hints =
                Annotations.of(tree.element).isSetVARIANT() ? Map.of(Hints.TYPE, Hints.VARIANT) : Map.of();
        return new Struct(
                new SchemaField(name, DataType.struct(schemaOf(fields)), nullable, hints), tree.definition, fields);
    }

    private Leaf leaf(Tree tree, String name, boolean nullable) {
        options.check(Limit.COLUMNS, leafCount + 1, "the number of columns so far");
        LeafMapping mapping = LeafMapping.of(tree.element, options);
        SchemaField field = new SchemaField(name, mapping.type(), nullable, mapping.hints());
        return new Leaf(
                field, tree.definition, tree.repetition, leafCount++, tree.path, mapping.leafType(tree.element));
    }
}
