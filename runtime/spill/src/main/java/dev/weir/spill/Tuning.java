package dev.weir.spill;

import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.Filter;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;

/**
 * RocksDB's settings for scratch space that is read one key at a time. Half of the memory is for two write buffers, and
 * half for a cache that holds the indexes and filters too.
 */
final class Tuning implements AutoCloseable {
    private static final long MAX_WRITE_BUFFER_BYTES = 64 << 20;
    private static final int FILTER_BITS_PER_KEY = 10;
    private static final int BLOCK_BYTES = 4096;
    private static final int CACHE_SHARD_BITS = 2;
    private static final int INDEX_RESTART_INTERVAL = 8;

    /** Hot keys are on the heap, so a block of rows is seldom read twice, and must not push out indexes and filters. */
    private static final double INDEX_SHARE = 0.9;

    private static final int FILES_PER_MERGE = 4;

    private final Cache cache;
    private final Filter filter = new BloomFilter(FILTER_BITS_PER_KEY);
    private final Options options;

    Tuning(long memoryBytes) {
        long writeBuffer = Math.min(MAX_WRITE_BUFFER_BYTES, memoryBytes / 4);
        this.cache = new LRUCache(memoryBytes - 2 * writeBuffer, CACHE_SHARD_BITS, false, INDEX_SHARE);
        this.options = new Options()
                .setCreateIfMissing(true)
                .setInfoLogLevel(InfoLogLevel.ERROR_LEVEL)
                .setStatsDumpPeriodSec(0)
                .setAvoidFlushDuringShutdown(true)
                .setCompressionType(CompressionType.NO_COMPRESSION)
                .setWriteBufferSize(writeBuffer)
                .setMaxWriteBufferNumber(2)
                .setLevel0FileNumCompactionTrigger(FILES_PER_MERGE)
                .setMaxBytesForLevelBase(FILES_PER_MERGE * writeBuffer)
                // The last level has most keys. Its filters would fill the cache, to save a read only for a new key.
                .setOptimizeFiltersForHits(true)
                .setTableFormatConfig(tables());
    }

    /** Indexes and filters are in parts, so that a look-up reads little of them when they do not all fit. */
    private BlockBasedTableConfig tables() {
        return new BlockBasedTableConfig()
                .setBlockCache(cache)
                .setBlockSize(BLOCK_BYTES)
                .setFilterPolicy(filter)
                .setIndexType(IndexType.kTwoLevelIndexSearch)
                .setIndexBlockRestartInterval(INDEX_RESTART_INTERVAL)
                .setPartitionFilters(true)
                .setCacheIndexAndFilterBlocks(true)
                .setCacheIndexAndFilterBlocksWithHighPriority(true)
                .setPinTopLevelIndexAndFilter(true);
    }

    Options options() {
        return options;
    }

    @Override
    public void close() {
        options.close();
        filter.close();
        cache.close();
    }
}
