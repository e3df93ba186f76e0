package dev.weir.server;

import dev.weir.sql.StateTables;
import dev.weir.store.StoredState;
import java.io.IOException;

/** A request that reads the state folder. It is made in the job's process, and answered in a {@link QueryProcess}. */
sealed interface Question permits Sql, Browser.Schemas, Browser.Listing, Browser.KeySearch, Browser.Rejected {
    /** Both show the same commit, and are closed for it. */
    Answer answerFrom(StateTables tables, StoredState state) throws IOException;
}
