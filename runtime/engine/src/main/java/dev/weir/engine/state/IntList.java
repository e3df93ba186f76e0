package dev.weir.engine.state;

import java.util.Arrays;

final class IntList {
    private int[] values = new int[8];
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        return values[index];
    }

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, Growth.capacityFor(size));
        }
        values[size++] = value;
    }

    int removeLast() {
        return values[--size];
    }

    void set(int index, int value) {
        values[index] = value;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    void clear() {
        size = 0;
    }
}
