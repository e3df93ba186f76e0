package dev.weir.benchmarks.weir;

import dev.weir.connector.OrderedSource;
import dev.weir.connector.SourceReader;
import dev.weir.type.DataType;
import java.util.Map;
import java.util.Optional;

/** The feed, for a subclass that has the constructor by which a spec makes its sources. */
abstract class NamedFeed implements OrderedSource<Object, Long> {
    private final FeedSource<Object> feed;

    NamedFeed(FeedSource<Object> feed) {
        this.feed = feed;
    }

    @Override
    public Optional<DataType<Object>> elementType() {
        return feed.elementType();
    }

    @Override
    public DataType<Long> positionType() {
        return feed.positionType();
    }

    @Override
    public SourceReader<Object, Long> open(Map<String, Long> positions) {
        return feed.open(positions);
    }
}
