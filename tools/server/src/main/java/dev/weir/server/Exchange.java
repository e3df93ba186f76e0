package dev.weir.server;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/** One request and its answer, which any thread may give. */
final class Exchange {
    static final String JSON = "application/json";
    static final String JSON_LINES = "application/x-ndjson";

    private static final List<HttpField> ALWAYS = List.of(
            new PreEncodedHttpField(HttpHeader.CACHE_CONTROL, "no-store"),
            new PreEncodedHttpField("X-Content-Type-Options", "nosniff"),
            new PreEncodedHttpField("Cross-Origin-Resource-Policy", "same-origin"),
            new PreEncodedHttpField(
                    "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                            + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"));

    final Request request;
    final Response response;
    final Callback callback;
    private List<String> pathValues = List.of();

    Exchange(Request request, Response response, Callback callback) {
        this.request = request;
        this.response = response;
        this.callback = callback;
        ALWAYS.forEach(response.getHeaders()::add);
    }

    boolean isHead() {
        return request.getMethod().equals("HEAD");
    }

    void setPathValues(List<String> values) {
        pathValues = values;
    }

    /** The path's variable segments are numbered from 0. */
    String pathValue(int index) {
        return pathValues.get(index);
    }

    Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    Optional<String> query(String name) {
        return Optional.ofNullable(Request.extractQueryParameters(request).getValue(name));
    }

    /** The parameter {@code limit}, a number of rows. */
    int limit(int usual, int most) {
        String text = query("limit").orElse(String.valueOf(usual));
        int rows = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (rows < 1 || rows > most) {
            throw Problem.badRequest("The limit must be a number from 1 to " + most + ", not '" + text + "'.");
        }
        return rows;
    }

    /** Runs part of the work, and answers with the problem if it throws one. */
    void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error failure) {
            fail(failure);
        }
    }

    /** Goes on once a future is done. No thread waits meanwhile. */
    @SuppressWarnings("FutureReturnValueIgnored") // either outcome is answered
    <T> void after(CompletableFuture<T> future, Consumer<T> next) {
        future.whenComplete((value, failure) -> {
            if (failure == null) {
                attempt(() -> next.accept(value));
            } else {
                fail(failure);
            }
        });
    }

    void answer(String type, byte[] body) {
        answer(HttpStatus.OK_200, type, body);
    }

    void answer(int status, String type, byte[] body) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
        response.write(true, ByteBuffer.wrap(body), callback);
    }

    void answerNothing() {
        response.setStatus(HttpStatus.NO_CONTENT_204);
        end();
    }

    /** Left to make the last write itself, Jetty now and then drops a connection whose previous answer came from another thread. */
    void end() {
        response.write(true, BufferUtil.EMPTY_BUFFER, callback);
    }

    void fail(Throwable failure) {
        if (response.isCommitted() || failure instanceof IOException) {
            callback.failed(failure);
            return;
        }
        Problem problem = Problem.of(failure);
        if (problem.status == HttpStatus.TOO_MANY_REQUESTS_429
                || problem.status == HttpStatus.SERVICE_UNAVAILABLE_503) {
            response.getHeaders().put(HttpHeader.RETRY_AFTER, 1);
        }
        answer(problem.status, Problem.TYPE, problem.toJson());
    }
}
