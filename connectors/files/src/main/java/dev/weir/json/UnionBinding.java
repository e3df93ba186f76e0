package dev.weir.json;

import dev.weir.error.WeirException;
import dev.weir.type.RecordType;
import dev.weir.type.UnionType;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A choice among records, as the record's object with a discriminator: one more field, which names the variant. */
final class UnionBinding extends Binding {
    private final UnionType<?> type;
    private final String discriminator;
    private final List<RecordBinding> variants;

    UnionBinding(UnionType<?> type) {
        this.type = type;
        this.discriminator = firstUnused("type", type);
        this.variants = type.variants().stream()
                .map(variant -> new RecordBinding(variant, discriminator))
                .toList();
    }

    private static String firstUnused(String name, UnionType<?> type) {
        boolean used = type.variants().stream().anyMatch(variant -> variant.indexOf(name) >= 0);
        return used ? firstUnused("_" + name, type) : name;
    }

    @Override
    Object read(JsonInput in) {
        in.expect(JsonToken.START_OBJECT, "an object");
        JsonParser parser = in.parser;
        int objectStart = in.tokenIndex();
        if (discriminator.equals(parser.nextName())) {
            parser.nextToken();
            return currentVariant(in).readAfterDiscriminator(in);
        }
        String name = in.lookAhead(objectStart, discriminator);
        int index = name == null ? -1 : type.indexOfName(name);
        if (index < 0) {
            throw whyNoVariant(in);
        }
        return variants.get(index).readFromFirstName(in);
    }

    private RecordBinding currentVariant(JsonInput in) {
        int index = in.parser.hasToken(JsonToken.VALUE_STRING) ? type.indexOfName(in.parser.getString()) : -1;
        if (index < 0) {
            throw in.mismatch(choices());
        }
        return variants.get(index);
    }

    /** Moves to the fault, so that the message shows its place. */
    private WeirException whyNoVariant(JsonInput in) {
        return JsonInput.findField(in.parser, discriminator)
                ? in.mismatch(choices())
                : in.error("lacks the field '" + discriminator + "', which must be " + choices());
    }

    private String choices() {
        return "one of "
                + String.join(
                        ", ", type.variants().stream().map(RecordType::name).toList());
    }

    @Override
    void write(Object value, JsonOutput out) {
        int index = type.indexOf(value);
        if (index < 0) {
            throw out.error("must be " + choices());
        }
        variants.get(index).write(value, out);
    }
}
