package dev.weir.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Timeline;
import dev.weir.core.plan.StateSpec;
import dev.weir.store.Block;
import dev.weir.store.CommitLog;
import dev.weir.store.Disk;
import dev.weir.store.Table;
import dev.weir.store.Table.Kind;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of stored table, read from a folder. */
class FolderTest {
    enum Phase {
        OPEN,
        REOPENED,
        CLOSED,
        EXPIRED
    }

    record Session(long end, long value, Phase phase) {}

    record WindowKey(String key, long start, long end) {}

    private final List<Table> tables = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void eachKindHasItsColumnsAndTimesAreTimestamps() {
        store("map", Kind.MAP, "k", 7, "v");
        store("list", Kind.LIST, "k", 0L, "v");
        store("shared", Kind.BROADCAST, 0, "name", "v");
        store("sorted", Kind.TIMELINE, "k", new Timeline.Moment(1000, 2), "v");
        store("sessions", Kind.TIMELINE, "k", 1000L, new Session(2000, 3, Phase.OPEN));
        store("quiet", Kind.EVENT_TIMER, "k", null, new Alarm.Setting(1500, null));
        store("w_window_timer", Kind.EVENT_TIMER, new WindowKey("k", 0, 1000), null, new Alarm.Setting(1000, 0L));
        store("tags", Kind.MAP, "k", "tag", new Timeline.Moment(1000, 0));
        store(StateSpec.upkeep("order", "tags"), Kind.TIMELINE, "k", 1000L, "tag");

        try (CommitLog log = CommitLog.open(Disk.real(), folder)) {
            log.compact(tables, blocks, Set.of());
        }

        try (StateTables state = StateTables.read(folder)) {
            assertThat(state.names().stream()
                            .map(name -> name + "\n" + Fruit.csv(state.frame(name)))
                            .collect(joining()))
                    .isEqualTo("""
                    list
                    _key,_position,value
                    k,0,v
                    map
                    _key,_map_key,value
                    k,7,v
                    quiet
                    _key,time,outputTime
                    k,1970-01-01T00:00:01.500Z,
                    sessions
                    _key,_time,end,value,phase
                    k,1970-01-01T00:00:01Z,1970-01-01T00:00:02Z,3,OPEN
                    shared
                    _key,value
                    name,v
                    sorted
                    _key,_time,_sequence,value
                    k,1970-01-01T00:00:01Z,2,v
                    tags
                    _key,_map_key,time,sequence
                    k,tag,1970-01-01T00:00:01Z,0
                    w_window_timer
                    _key,time,outputTime
                    "{""key"":""k"",""start"":""1970-01-01T00:00:00Z"",""end"":""1970-01-01T00:00:01Z""}",1970-01-01T00:00:01Z,1970-01-01T00:00:00Z
                    """);
            assertThat(Fruit.csv(state.sql("select phase, _key from sessions"))).isEqualTo("phase,_key\nOPEN,k\n");
        }
    }

    @Test
    void aFrameKeepsItsInstantWhileTheLogMovesOn() {
        store("t", Kind.VALUE, "k", null, 1L);
        store("t", Kind.VALUE, "k", null, 2L);
        try (CommitLog log = CommitLog.open(Disk.real(), folder)) {
            log.compact(tables.subList(0, 1), blocks.subList(0, 1), Set.of());
            try (Frame before = Frame.read(folder, "t")) {
                log.append(blocks.subList(1, 2));
                try (Frame after = Frame.read(folder, "t")) {
                    log.compact(tables.subList(0, 1), List.of(), Set.of());

                    assertThat(Fruit.csv(before)).isEqualTo("_key,value\nk,1\n");
                    assertThat(Fruit.csv(after)).isEqualTo("_key,value\nk,2\n");
                }
            }
        }
    }

    private void store(String name, Kind kind, Object key, @Nullable Object subKey, Object value) {
        tables.add(
                new Table(name, kind, schema(key), Optional.ofNullable(subKey).map(FolderTest::schema), schema(value)));
        blocks.add(new Block(
                name, Block.Op.PUT, 1, encode(key), subKey == null ? new byte[0] : encode(subKey), encode(value)));
    }

    private static Schema schema(Object value) {
        return DataType.of(value.getClass()).schema();
    }

    @SuppressWarnings("unchecked")
    private static byte[] encode(Object value) {
        return Codec.of((DataType<Object>) DataType.of(value.getClass())).encode(value);
    }
}
