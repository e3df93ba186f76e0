package dev.weir.type;

/** Writes a type as text. Without class names this is a stored format, which {@link SchemaParser} reads. */
final class SchemaWriter implements DataType.Visitor<StringBuilder> {
    private static final String CUSTOM = "custom<";

    private final StringBuilder text = new StringBuilder();
    private final boolean showClasses;

    private SchemaWriter(boolean showClasses) {
        this.showClasses = showClasses;
    }

    static String write(DataType<?> type) {
        return type.accept(new SchemaWriter(false)).toString();
    }

    /** For people: the user's class names stand in place of the words record, enum and union. */
    static String describe(DataType<?> type) {
        return type.accept(new SchemaWriter(true)).toString();
    }

    static boolean namesCustomType(DataType<?> type) {
        return write(type).contains(CUSTOM);
    }

    /** ASCII only, since what counts as a letter changes from one JDK to the next. */
    static boolean isPlain(int c) {
        return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
    }

    @Override
    public StringBuilder visitScalar(ScalarType<?> type) {
        return text.append(type.kind().keyword());
    }

    @Override
    public StringBuilder visitEnum(EnumType<?> type) {
        keyword("enum", type).append('{');
        for (int i = 0; i < type.names().size(); i++) {
            item(i, type.names().get(i));
        }
        return text.append('}');
    }

    @Override
    public StringBuilder visitRecord(RecordType<?> type) {
        keyword("record", type);
        return fields(type);
    }

    @Override
    public StringBuilder visitUnion(UnionType<?> type) {
        keyword("union", type).append('{');
        for (int i = 0; i < type.variants().size(); i++) {
            item(i, type.variants().get(i).name());
            fields(type.variants().get(i));
        }
        return text.append('}');
    }

    @Override
    public StringBuilder visitList(ListType<?> type) {
        return wrapped("list", type.element());
    }

    @Override
    public StringBuilder visitSet(SetType<?> type) {
        return wrapped("set", type.element());
    }

    @Override
    public StringBuilder visitMap(MapType<?, ?> type) {
        text.append("map<");
        type.key().accept(this).append(", ");
        return type.value().accept(this).append('>');
    }

    @Override
    public StringBuilder visitOptional(OptionalType<?> type) {
        return wrapped("optional", type.element());
    }

    @Override
    public StringBuilder visitNullable(NullableType<?> type) {
        return wrapped("nullable", type.element());
    }

    @Override
    public StringBuilder visitCustom(CustomType<?> type) {
        text.append(CUSTOM);
        return name(type.name()).append('>');
    }

    private StringBuilder keyword(String keyword, DataType<?> type) {
        Class<?> javaClass = type.javaClass();
        boolean named = showClasses && javaClass != Row.class && javaClass != String.class;
        return text.append(named ? javaClass.getSimpleName() : keyword);
    }

    private StringBuilder wrapped(String keyword, DataType<?> element) {
        text.append(keyword).append('<');
        return element.accept(this).append('>');
    }

    private StringBuilder fields(RecordType<?> type) {
        text.append('{');
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().get(i);
            item(i, field.name()).append(": ");
            field.type().accept(this);
        }
        return text.append('}');
    }

    private StringBuilder item(int index, String name) {
        text.append(index == 0 ? "" : ", ");
        return name(name);
    }

    private StringBuilder name(String name) {
        boolean plain = !name.isEmpty();
        for (int i = 0; i < name.length(); i++) {
            plain &= isPlain(name.charAt(i));
        }
        return plain
                ? text.append(name)
                : text.append('"').append(name.replace("\"", "\"\"")).append('"');
    }
}
