package dev.weir.json;

/** A {@link RawJson}, as its text. */
final class RawBinding extends Binding {
    @Override
    Object read(JsonInput in) {
        // In valid JSON a line break can only be white space.
        return new RawJson(in.takeSource().replace('\n', ' ').replace('\r', ' '));
    }

    @Override
    void write(Object value, JsonOutput out) {
        out.generator.writeRawValue(value.toString());
    }
}
