package dev.weir.store;

import dev.weir.host.Snapshot;

/** A job's snapshot, for those who read it as tables. */
public interface StoredSnapshot extends Snapshot {
    /** The commit that it shows. It is closed with the snapshot. */
    StoredState stored();
}
