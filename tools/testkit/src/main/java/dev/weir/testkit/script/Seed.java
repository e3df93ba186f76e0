package dev.weir.testkit.script;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec.Kind;
import dev.weir.store.Block;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One key's rows in a table, put there before a job starts.
 *
 * @param kinds the kinds of table that can hold them
 * @param rows values by sub-key; in a table without sub-keys, one value under any
 */
public record Seed(String table, Set<Kind> kinds, Object key, Map<?, ?> rows) {
    public static Seed value(String table, Object key, Object value) {
        return new Seed(table, TypedTable.VALUES, key, Map.of(key, value));
    }

    public static Seed map(String table, Object key, Map<?, ?> entries) {
        return new Seed(table, TypedTable.MAPS, key, new LinkedHashMap<>(entries));
    }

    public static Seed list(String table, Object key, List<?> elements) {
        Map<Long, Object> byPosition = new LinkedHashMap<>();
        elements.forEach(element -> byPosition.put((long) byPosition.size(), element));
        return new Seed(table, Set.of(Kind.LIST), key, byPosition);
    }

    public static Seed timer(String table, Object key, Instant time) {
        Alarm.Setting setting = new Alarm.Setting(Time.checked(time.toEpochMilli()), null);
        return new Seed(table, TypedTable.TIMERS, key, Map.of(key, setting));
    }

    public Block toBlock(Plan plan) {
        return TypedTable.of(plan, table, kinds).encode(key, rows);
    }
}
