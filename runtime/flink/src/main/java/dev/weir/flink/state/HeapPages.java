package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.runtime.state.heap.AbstractHeapState;
import org.jspecify.annotations.Nullable;

/** A map state of {@link Page}s. Most keys have only a root, which stands for their map until Flink must have that. */
final class HeapPages extends HeapState {
    HeapPages(Cursor cursor, int index, AbstractHeapState<?, ?, ?> state) {
        super(cursor, index, state);
    }

    @Override
    @Nullable
    Object load(Object key) {
        Map<?, ?> pages = (Map<?, ?>) super.load(key);
        return pages != null && pages.size() == 1 ? pages.get(Pages.ROOT) : pages;
    }

    @Override
    void store(Object key, @Nullable Object held) {
        super.store(key, held instanceof Page ? Collections.singletonMap(Pages.ROOT, held) : held);
    }

    /** Most work is at the end. */
    @Override
    long touch(Object held) {
        return held instanceof Page root ? root.entries.get(root.entries.size() - 1).time : 0;
    }

    @Override
    public @Nullable Object get(Object number) {
        if (held() instanceof Page root) {
            return number.equals(Pages.ROOT) ? root : null;
        }
        return super.get(number);
    }

    /** A key's root is put before any other page. */
    @Override
    public void put(Object number, Object page) {
        if (held() instanceof Map) {
            super.put(number, page);
        } else if (number.equals(Pages.ROOT)) {
            update(page);
        } else {
            update(new HashMap<>(Map.of(Pages.ROOT, requireNonNull(held()), number, page)));
        }
    }

    /** A root goes only with all its pages. */
    @Override
    public void remove(Object number) {
        if (held() instanceof Map) {
            super.remove(number);
        }
    }
}
