package dev.weir.server;

import dev.weir.Job;
import java.time.Duration;
import java.util.List;

/** Every route of the server. {@code openapi.json} describes the same ones. */
final class Api implements AutoCloseable {
    private static final int MAX_WAITING_REQUESTS = 1024;
    private static final int MAX_UPLOADED_BYTES = 32 << 20;

    private final Queries queries;
    private final Changes changes;
    private final List<Route> routes;

    Api(Job job, Duration queryTime, long queryMemoryBytes, Runnable onStop) {
        Ration waiting = new Ration(MAX_WAITING_REQUESTS, MAX_WAITING_REQUESTS + " requests are waiting for the job.");
        Ration uploads = new Ration(
                MAX_UPLOADED_BYTES, "The bodies of the requests in progress take all the memory set aside for them.");
        this.queries = new Queries(job.stateFolder(), queryTime, queryMemoryBytes);
        Control control = new Control(job, onStop);
        Inputs inputs = new Inputs(job, waiting, uploads);
        States states = new States(job, waiting);
        this.changes = new Changes(states);
        this.routes = List.of(
                Route.get("/api/states/{name}/{key}", exchange -> states.read(exchange, exchange.pathValue(1))),
                Route.get(
                        "/api/states/{name}",
                        exchange -> exchange.query("key")
                                .ifPresentOrElse(
                                        key -> states.read(exchange, key),
                                        () -> queries.answer(exchange, Browser.Listing.of(exchange)))),
                Route.post("/api/inputs/{name}", inputs::post),
                Route.get("/api/inputs", inputs::list),
                Route.get("/api/changes/{name}", changes::follow),
                Route.post("/api/sql", exchange -> Sql.post(exchange, uploads, queries)),
                Route.get("/api/tables", exchange -> queries.answer(exchange, new Browser.Schemas())),
                Route.get("/api/keys", exchange -> queries.answer(exchange, Browser.KeySearch.of(exchange))),
                Route.get("/api/rejected", exchange -> queries.answer(exchange, Browser.Rejected.of(exchange))),
                Route.get("/api/status", control::status),
                Route.post("/api/pause", control.answeringAfter(job::pause)),
                Route.post("/api/resume", control.answeringAfter(job::resume)),
                Route.post("/api/finish", control.answeringAfter(job::finish)),
                Route.post("/api/stop", control::stop),
                Route.get("/ping", Exchange::answerNothing),
                Route.get("/health", control::health),
                Route.get("/metrics", exchange -> Metrics.answer(exchange, job.status())),
                Route.get("/openapi.json", exchange -> Assets.answer(exchange, "openapi.json")),
                Route.get("/", exchange -> Assets.answerConsole(exchange, "index.html")),
                Route.get("/console/{file}", exchange -> Assets.answerConsole(exchange, exchange.pathValue(0))));
    }

    List<Route> routes() {
        return routes;
    }

    @Override
    public void close() {
        changes.close();
        queries.close();
    }
}
