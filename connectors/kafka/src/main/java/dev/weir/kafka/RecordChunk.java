package dev.weir.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connector.Chunk;
import dev.weir.connector.Records;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Consecutive records of a partition, as they were fetched. */
record RecordChunk<T>(List<ConsumerRecord<byte[], byte[]>> records, Position end, long bytes, Decoders<T> decoders)
        implements Chunk<T, Position> {
    @Override
    public void parse(Records<T> out) {
        Decoder<T> decoder = decoders.borrow();
        try {
            for (int index = 0; index < records.size(); index++) {
                T element;
                try {
                    element = decoder.decode(records.get(index));
                } catch (RuntimeException e) {
                    out.reject(index, e);
                    continue;
                }
                out.add(index, element);
            }
        } finally {
            decoders.giveBack(decoder);
        }
    }

    @Override
    public String place(int index) {
        ConsumerRecord<?, ?> record = records.get(index);
        return record.topic() + "-" + record.partition() + "@" + record.offset();
    }

    @Override
    public String text(int index) {
        return textOf(records.get(index).value());
    }

    /** The text is the value alone. */
    @Override
    public boolean hasWholeText(int index) {
        return false;
    }

    /** A value as a user should see it: as it is if it is UTF-8, and otherwise in Base64. */
    static String textOf(byte @Nullable [] value) {
        if (value == null) {
            return "";
        }
        String text = new String(value, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), value)
                ? text
                : "base64:" + Base64.getEncoder().encodeToString(value);
    }
}
