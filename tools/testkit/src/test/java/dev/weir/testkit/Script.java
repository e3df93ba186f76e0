package dev.weir.testkit;

import dev.weir.connector.Chunk;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Records;
import dev.weir.connector.Source;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A source whose splits a test fills as it goes. It is unbounded until {@link #end}. */
class Script<T> implements Source<T, Integer> {
    private final DataType<T> type;
    private final List<List<T>> splits = new ArrayList<>();
    private boolean ended;
    private boolean caughtUp;
    private boolean growing;
    private boolean unreachable;
    private int mostPerPoll = Integer.MAX_VALUE;
    private int polled;
    private int polls;
    private int open;
    private int mostOpen;
    private int unreadableFrom = Integer.MAX_VALUE;

    Script(Class<T> type, int splitCount) {
        this.type = DataType.of(type);
        IntStream.range(0, splitCount).forEach(unused -> splits.add(new ArrayList<>()));
    }

    /** A script of one split. */
    static final class Ordered<T> extends Script<T> implements OrderedSource<T, Integer> {
        Ordered(Class<T> type, List<T> first) {
            super(type, 1);
            add(first);
        }

        void add(List<T> records) {
            add(0, records);
        }
    }

    final synchronized void add(int split, List<T> records) {
        splits.get(split).addAll(records);
    }

    /** Makes it a source whose splits appear while it runs, until {@link #end}. */
    final synchronized void grow() {
        growing = true;
    }

    final synchronized void addSplit(List<T> records) {
        splits.add(new ArrayList<>(records));
    }

    /** While it is unreachable, polls are empty whatever the splits hold. */
    final synchronized void setUnreachable(boolean isUnreachable) {
        unreachable = isUnreachable;
    }

    /** From now on a poll gives one record at most. */
    final synchronized void trickle() {
        mostPerPoll = 1;
    }

    final synchronized int polls() {
        return polls;
    }

    final synchronized int mostOpen() {
        return mostOpen;
    }

    final synchronized void end() {
        ended = true;
    }

    final synchronized void makeUnreadableFrom(int position) {
        unreadableFrom = position;
    }

    final synchronized boolean hasCaughtUp() {
        return caughtUp;
    }

    /** How many records have been handed out, over all runs. */
    final synchronized int polled() {
        return polled;
    }

    @Override
    public final Optional<DataType<T>> elementType() {
        return Optional.of(type);
    }

    @Override
    public final DataType<Integer> positionType() {
        return DataType.INT;
    }

    @Override
    public final SourceReader<T, Integer> open(Map<String, Integer> positions) {
        return new SourceReader<>() {
            @Override
            public List<String> splits() {
                return IntStream.range(0, splits.size())
                        .mapToObj(Integer::toString)
                        .toList();
            }

            @Override
            public boolean expectsMoreSplits() {
                synchronized (Script.this) {
                    return growing && !ended;
                }
            }

            @Override
            public SplitReader<T, Integer> open(String split, Optional<Integer> position) {
                return new Cursor(splits.get(Integer.parseInt(split)), position.orElse(0));
            }
        };
    }

    private final class Cursor implements SplitReader<T, Integer> {
        private final List<T> records;
        private int next;

        Cursor(List<T> records, int next) {
            this.records = records;
            this.next = next;
            synchronized (Script.this) {
                mostOpen = Math.max(mostOpen, ++open);
            }
        }

        @Override
        public Optional<Chunk<T, Integer>> poll(int maxRecords) throws IOException {
            synchronized (Script.this) {
                polls++;
                if (unreachable) {
                    return Optional.empty();
                }
                if (next >= unreadableFrom) {
                    throw new IOException("unreadable");
                }
                int from = next;
                next = Math.min(Math.min(records.size(), unreadableFrom), from + Math.min(maxRecords, mostPerPoll));
                polled += next - from;
                caughtUp = next == from;
                return next == from
                        ? Optional.empty()
                        : Optional.of(new Range<>(from, List.copyOf(records.subList(from, next))));
            }
        }

        @Override
        public boolean hasEnded() {
            synchronized (Script.this) {
                return ended && next == records.size();
            }
        }

        @Override
        public boolean isCaughtUp() {
            synchronized (Script.this) {
                return !unreachable;
            }
        }

        @Override
        public void close() {
            synchronized (Script.this) {
                open--;
            }
        }
    }

    private record Range<T>(int from, List<T> records) implements Chunk<T, Integer> {
        @Override
        public Integer end() {
            return from + records.size();
        }

        @Override
        public long bytes() {
            return records.stream()
                    .mapToLong(record -> record instanceof String text ? text.length() : 0)
                    .sum();
        }

        @Override
        public void parse(Records<T> out) {
            for (int index = 0; index < records.size(); index++) {
                out.add(index, records.get(index));
            }
        }

        @Override
        public String place(int index) {
            return "record " + (from + index);
        }

        @Override
        public String text(int index) {
            return String.valueOf(records.get(index));
        }
    }
}
