package dev.weir.sql;

import dev.weir.error.WeirException;
import org.jspecify.annotations.Nullable;

/** A query was refused, failed or was cancelled. The tables can still be queried. */
public final class QueryException extends WeirException {
    QueryException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
