package dev.weir.testkit.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.files.FileSink;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A sink for lines whose destination is the same on every machine. Once it is full, deliveries fail. */
final class Tray implements Sink<String> {
    final List<String> lines = new ArrayList<>();
    private final int capacity;

    Tray(int capacity) {
        this.capacity = capacity;
    }

    @Override
    public String destination() {
        return "tray";
    }

    @Override
    public Preparer<String> preparer(DataType<String> type) {
        return FileSink.<String>lines(Path.of("unopened")).preparer(type);
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) {
        return delivery -> {
            if (lines.size() >= capacity) {
                throw new IOException("the tray is full");
            }
            delivery.units().forEach(unit -> new String(unit, UTF_8).lines().forEach(lines::add));
        };
    }
}
