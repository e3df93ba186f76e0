package dev.weir.server;

import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.json.Json;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/** Reads a body as JSON values that follow one another. That covers JSON Lines, and one object over several lines. */
final class EventReader {
    static final int MAX_EVENTS = 10_000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .build();

    /** @param line where it begins in the body, from 1 */
    record Event(int line, Object value) {}

    private final Json<?> json;

    EventReader(DataType<?> type) {
        this.json = Json.of(type);
    }

    List<Event> read(byte[] body) {
        List<Event> events = new ArrayList<>();
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), body)) {
            while (readNext(parser, body, events)) {
                if (events.size() > MAX_EVENTS) {
                    throw new Problem(
                            HttpStatus.PAYLOAD_TOO_LARGE_413,
                            "A request may have up to " + MAX_EVENTS + " events. Send them in several.");
                }
            }
        }
        if (events.isEmpty()) {
            throw Problem.badRequest("The body is empty. Send one JSON object, or one on each line.");
        }
        return events;
    }

    private boolean readNext(JsonParser parser, byte[] body, List<Event> events) {
        try {
            if (parser.nextToken() == null) {
                return false;
            }
            int line = parser.currentTokenLocation().getLineNr();
            int start = (int) parser.currentTokenLocation().getByteOffset();
            parser.skipChildren().finishToken();
            int end = (int) parser.currentLocation().getByteOffset();
            events.add(new Event(line, value(body, start, end, line)));
            return true;
        } catch (JacksonException malformed) {
            String field = parser.streamReadContext().currentName();
            throw refusal(
                    parser.currentLocation().getLineNr(),
                    "It is not valid JSON" + (field == null ? "" : ", at or after the field '" + field + "'") + ": "
                            + malformed.getOriginalMessage() + ".");
        }
    }

    private Object value(byte[] body, int start, int end, int line) {
        try {
            return json.read(body, start, end - start);
        } catch (WeirException misfit) {
            throw refusal(line, RecordException.describe(misfit));
        }
    }

    private static Problem refusal(int line, String why) {
        return Problem.badRequest("No event was taken. Line " + line + ": " + why);
    }
}
