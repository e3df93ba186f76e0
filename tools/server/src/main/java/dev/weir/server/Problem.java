package dev.weir.server;

import dev.weir.error.JobEndedException;
import dev.weir.error.ParameterException;
import dev.weir.error.RecordException;
import dev.weir.json.Json;
import dev.weir.sql.QueryException;
import java.util.Collection;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpStatus;

/** Why a request gets an error. It is answered in the form of RFC 9457. */
final class Problem extends RuntimeException {
    static final String TYPE = "application/problem+json";

    record Document(String title, int status, String detail) {}

    private static final Json<Document> JSON = Json.of(Document.class);

    final int status;

    Problem(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    static Problem badRequest(String detail) {
        return new Problem(HttpStatus.BAD_REQUEST_400, detail);
    }

    static Problem closing() {
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE_503, "The server is closing.");
    }

    static Problem notAmong(String what, String name, Collection<String> known) {
        return new Problem(
                HttpStatus.NOT_FOUND_404,
                "There is no " + what + " '" + name + "'. "
                        + (known.isEmpty() ? "There are none." : "There are: " + String.join(", ", known) + "."));
    }

    static Problem of(Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem;
        } else if (failure instanceof CompletionException && failure.getCause() != null) {
            return of(failure.getCause());
        } else if (failure instanceof TimeoutException) {
            return new Problem(
                    HttpStatus.REQUEST_TIMEOUT_408,
                    "The rest of the body did not come. Nothing was done; send it again.");
        }
        return new Problem(statusOf(failure), RecordException.describe(failure));
    }

    private static int statusOf(Throwable failure) {
        if (failure instanceof ParameterException || failure instanceof QueryException) {
            return HttpStatus.BAD_REQUEST_400;
        } else if (failure instanceof JobEndedException) {
            return HttpStatus.SERVICE_UNAVAILABLE_503;
        } else if (failure instanceof HttpException malformed) {
            return malformed.getCode();
        }
        System.getLogger("dev.weir").log(System.Logger.Level.WARNING, "An HTTP request has failed.", failure);
        return HttpStatus.INTERNAL_SERVER_ERROR_500;
    }

    byte[] toJson() {
        return JSON.writeBytes(new Document(HttpStatus.getMessage(status), status, String.valueOf(getMessage())));
    }
}
