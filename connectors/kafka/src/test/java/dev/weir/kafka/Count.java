package dev.weir.kafka;

import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.specific.SpecificRecordBase;

/** As much of a generated class as Avro needs. */
public final class Count extends SpecificRecordBase {
    public static final Schema SCHEMA$ = SchemaBuilder.record("Count")
            .namespace("dev.weir.kafka")
            .fields()
            .requiredLong("n")
            .endRecord();
    private long n;

    @Override
    public Schema getSchema() {
        return SCHEMA$;
    }

    @Override
    public Object get(int field) {
        return n;
    }

    @Override
    public void put(int field, Object value) {
        n = (Long) value;
    }
}
