package dev.weir.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Timestamp;
import dev.weir.type.DataType;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Test;

class FormatTest {
    record Order(String item, long count) {}

    @Test
    void eachFormatWritesItsUsualBytesAndReadsThem() {
        Count count = new Count();
        count.put(0, 3L);
        GenericRecord generic =
                new GenericRecordBuilder(Count.SCHEMA$).set("n", 3L).build();

        check(Format.text(), "é", new byte[] {(byte) 0xc3, (byte) 0xa9});
        check(Format.bytes(), new byte[] {7}, new byte[] {7});
        check(Format.json(Order.class), new Order("nut", 2), "{\"item\":\"nut\",\"count\":2}".getBytes(UTF_8));
        check(Format.serde(DataType.INT, Serdes::Integer), 258, new byte[] {0, 0, 1, 2});
        check(AvroFormat.of(Count.class), count, new byte[] {6});
        check(AvroFormat.of(Count.SCHEMA$), generic, new byte[] {6});
        check(
                ProtobufFormat.of(Timestamp.getDefaultInstance()),
                Timestamp.newBuilder().setSeconds(3).build(),
                new byte[] {8, 3});
    }

    @Test
    void wrongBytesAreRefused() {
        assertThatThrownBy(() -> read(Format.text(), new byte[] {(byte) 0xff})).hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> read(AvroFormat.of(Count.class), new byte[] {0, 0, 0, 0, 1, 6}))
                .hasMessageContaining("schema registry");
        assertThatThrownBy(() -> read(ProtobufFormat.of(Timestamp.getDefaultInstance()), new byte[] {8}))
                .hasMessageContaining("google.protobuf.Timestamp");
    }

    private static <T> void check(Format<T> format, T value, byte[] bytes) {
        assertThat(format.newSerde().serializer().serialize("t", value)).isEqualTo(bytes);
        assertThat(read(format, bytes))
                .isEqualTo(value)
                .isInstanceOf(format.type().javaClass());
    }

    private static <T> T read(Format<T> format, byte[] bytes) {
        return format.newSerde().deserializer().deserialize("t", bytes);
    }
}
