package dev.weir.spec.flow;

import dev.weir.error.WeirException;
import dev.weir.flow.row.ColumnSchema;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.TableSchema;
import dev.weir.jdbc.Database;
import dev.weir.jdbc.DatabaseTable;
import dev.weir.spec.read.SpecException;
import dev.weir.spec.read.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of the spec's {@code database}. The path {@code //a/b} is the table {@code a/b}. */
record DatabaseTables(Value root) implements ExternalTables {
    @Override
    public Found find(String state, Value parameters) {
        Value database = root.get("database");
        if (!database.isPresent()) {
            throw parameters.error(
                    "The state '" + state + "' needs a database. Add database = \"${db}\" at the top of the spec.");
        }
        String name = nameIn(parameters);
        DatabaseTable table = Database.at(database.text()).table(name);
        parametersOf("external_state_joiners").forEach(joiner -> requireNoClash(joiner, parameters, table));
        Optional<Value> schema = parameters.find("schema").or(() -> managersSchemaOf(name));
        Optional<TableSchema> declared = schema.map(Schemas::of);
        List<DatabaseTable.Described> existing = columnsOf(table);
        if (declared.isEmpty() && existing.isEmpty()) {
            throw parameters.error("There is no table " + name + " in " + table.store()
                    + ". Create it, or list its value columns under 'schema'.");
        }
        // Of a declared table's other columns only the key's matter, which may hold a hash.
        List<ColumnSchema> columns =
                new ArrayList<>(declared.map(TableSchema::getColumns).orElse(List.of()));
        existing.forEach(column -> {
            if (declared.isEmpty() || (column.inPrimaryKey() && declared.get().findColumn(column.name()) < 0)) {
                columns.add(new ColumnSchema(column.name(), typeOf(column.type())));
            }
        });
        return new Found(
                declared.isPresent() ? table.createIfMissing() : table,
                new TableSchema(columns),
                binaryAmong(schema, existing));
    }

    private static Set<String> binaryAmong(Optional<Value> schema, List<DatabaseTable.Described> existing) {
        return Stream.concat(
                        schema.stream()
                                .flatMap(columns -> columns.items().stream())
                                .filter(column -> column.get("type").name().equals("bytes"))
                                .map(column -> column.get("name").name()),
                        existing.stream()
                                .filter(column -> column.type().matches("(?i)blob|bytea"))
                                .map(DatabaseTable.Described::name))
                .collect(Collectors.toSet());
    }

    private static String nameIn(Value parameters) {
        return parameters
                .find("table")
                .map(Value::text)
                .orElseGet(() -> Schemas.plainPath(parameters.get("path")).replaceFirst("^//", ""));
    }

    /** Refuses a joiner that means another table, but would read this one. The database's sink refuses two managers. */
    private static void requireNoClash(Value joiner, Value parameters, DatabaseTable table) {
        String name = nameIn(joiner);
        boolean ignoresCase = table.store().toString().startsWith("jdbc:sqlite:");
        if (name.equals(table.name())) {
            boolean named =
                    joiner.get("table").isPresent() || parameters.get("table").isPresent();
            if (!named && !Schemas.clusterOf(joiner.get("path")).equals(Schemas.clusterOf(parameters.get("path")))) {
                throw clash(joiner, parameters, "their cluster, and a spec has one database");
            }
        } else if (ignoresCase && name.equalsIgnoreCase(table.name())) {
            throw clash(joiner, parameters, "case, which SQLite ignores");
        }
    }

    private static SpecException clash(Value joiner, Value other, String difference) {
        return joiner.error("This joiner's table and that of line " + other.line() + " differ only in " + difference
                + ". Write them alike if they are one table, or else give one another name with 'table'.");
    }

    private Stream<Value> parametersOf(String managersOrJoiners) {
        return root.get("spec").get("computations").entries().values().stream()
                .flatMap(computation -> computation.get(managersOrJoiners).entries().values().stream())
                .map(state -> state.get("parameters"));
    }

    /** A joiner may read a table that another computation of the spec is about to create. */
    private Optional<Value> managersSchemaOf(String table) {
        return parametersOf("external_state_managers")
                .filter(parameters -> nameIn(parameters).equals(table))
                .flatMap(parameters -> parameters.find("schema").stream())
                .findFirst();
    }

    private static List<DatabaseTable.Described> columnsOf(DatabaseTable table) {
        try {
            return table.columns();
        } catch (IOException e) {
            throw new WeirException("The table " + table.name() + " cannot be read: " + e.getMessage(), e);
        }
    }

    private static ColumnType typeOf(String declared) {
        String type = declared.toLowerCase(Locale.ROOT);
        if (type.matches("(uint64|unsigned|ubigint|numeric\\(20(, ?0)?\\)).*")) {
            return ColumnType.UINT64;
        } else if (type.matches("(tiny|small|big)?int(eger|\\d+)?\\b.*")) {
            return ColumnType.INT64;
        } else if (type.matches("(real|float|double).*")) {
            return ColumnType.DOUBLE;
        }
        return type.startsWith("bool") ? ColumnType.BOOLEAN : ColumnType.STRING;
    }
}
