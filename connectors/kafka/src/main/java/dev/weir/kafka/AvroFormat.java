package dev.weir.kafka;

import dev.weir.error.WeirException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;

/**
 * Avro's binary encoding, one bare datum a record, all written with one schema. For schemas that evolve in a registry,
 * use {@link Format#serde}. Needs {@code org.apache.avro:avro}.
 */
public final class AvroFormat {
    private AvroFormat() {}

    /** For a class that Avro's compiler generated. */
    public static <T extends SpecificRecord> Format<T> of(Class<T> generated) {
        return format(SpecificData.getForClass(generated).getSchema(generated), generated);
    }

    public static Format<GenericRecord> of(Schema schema) {
        return format(schema, GenericRecord.class);
    }

    /** The name holds the schema's fingerprint, so that state is never read with another schema than wrote it. */
    private static <T> Format<T> format(Schema schema, Class<T> javaClass) {
        String name = "avro:" + schema.getFullName() + ":"
                + Long.toHexString(SchemaNormalization.parsingFingerprint64(schema));
        return Format.custom(name, javaClass, new Codec<>(schema, javaClass));
    }

    private static final class Codec<T> implements MessageCodec<T> {
        private final Schema schema;
        private final Class<T> javaClass;
        private final transient DatumReader<T> reader;
        private final transient DatumWriter<T> writer;

        Codec(Schema schema, Class<T> javaClass) {
            boolean generic = javaClass == GenericRecord.class;
            this.schema = schema;
            this.javaClass = javaClass;
            this.reader = generic ? new GenericDatumReader<>(schema) : new SpecificDatumReader<>(javaClass);
            this.writer = generic ? new GenericDatumWriter<>(schema) : new SpecificDatumWriter<>(javaClass);
        }

        @Override
        public byte[] toBytes(T value) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try {
                writer.write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes.toByteArray();
        }

        @Override
        public T fromBytes(byte[] bytes) {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, null);
            try {
                T value = reader.read(null, in);
                if (!in.isEnd()) {
                    throw new IOException("Bytes are left over.");
                }
                return value;
            } catch (IOException | AvroRuntimeException e) {
                throw new WeirException(
                        "This is not a bare Avro " + schema.getFullName() + ". Records from a schema"
                                + " registry need its serde; see Format.serde. " + e,
                        e);
            }
        }

        private Object readResolve() {
            return new Codec<>(schema, javaClass);
        }
    }
}
