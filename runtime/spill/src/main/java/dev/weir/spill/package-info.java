/** The engine's overflow to disk, on RocksDB. Having it on the class path is all it takes. */
package dev.weir.spill;
