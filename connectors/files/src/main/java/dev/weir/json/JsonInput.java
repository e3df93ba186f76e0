package dev.weir.json;

import dev.weir.error.WeirException;
import dev.weir.text.Utf8;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;

/**
 * The message being read. Making a parser costs as much as reading a small message, so each thread keeps one for as
 * long as its messages are valid, and feeds them to it one at a time.
 */
final class JsonInput {
    /** A parser remembers the names it has seen and keeps its largest buffer, so it is replaced now and then. */
    private static final long PARSER_LIFETIME_BYTES = 4 << 20;

    private static final ThreadLocal<@Nullable JsonInput> OF_THREAD = new ThreadLocal<>();
    private static final OutputStream DISCARD = OutputStream.nullOutputStream();

    private final MessageFeed feed = new MessageFeed();
    final JsonParser parser = Jackson.FACTORY.createParser(ObjectReadContext.empty(), feed);

    /** False within a message, for a record's constructor may read JSON too, and for ever after a failure. */
    private boolean ready = true;

    private JsonInput() {}

    static @Nullable Object read(Binding binding, byte[] bytes, int offset, int length) {
        JsonInput in = OF_THREAD.get();
        if (in == null || !in.ready) {
            in = new JsonInput();
            OF_THREAD.set(in);
        }
        in.ready = false;
        in.feed.load(bytes, offset, length);
        try {
            Object value = in.readWhole(binding);
            in.ready = true;
            return value;
        } catch (JacksonException e) {
            throw in.malformed(e);
        } finally {
            in.feed.unload();
            if (in.feed.totalFed() > PARSER_LIFETIME_BYTES) {
                OF_THREAD.remove();
            }
        }
    }

    private @Nullable Object readWhole(Binding binding) {
        if (parser.nextToken() == null) {
            throw new WeirException("The input is blank, but must hold a JSON value.");
        }
        Object value = binding.read(this);
        int valueEnd = feed.indexOf(feed.totalFed() - parser.releaseBuffered(DISCARD));
        int surplus = skipSpace(feed.bytes(), valueEnd, feed.end());
        if (surplus < feed.end()) {
            throw new WeirException("More follows the JSON value, in column " + column(surplus)
                    + ". Each record needs a line or a message to itself.");
        }
        return value;
    }

    static int skipSpace(byte[] bytes, int from, int to) {
        int i = from;
        while (i < to && (bytes[i] == ' ' || bytes[i] == '\t' || bytes[i] == '\r' || bytes[i] == '\n')) {
            i++;
        }
        return i;
    }

    /** Where the current token begins in the message's array. */
    int tokenIndex() {
        return feed.indexOf(parser.currentTokenLocation().getByteOffset());
    }

    /** Moves to the last token of the current value, and returns the value as it stands in the message. */
    String takeSource() {
        int start = tokenIndex();
        parser.skipChildren().finishToken();
        int end = feed.indexOf(parser.currentLocation().getByteOffset());
        return new String(feed.bytes(), start, end - start, StandardCharsets.UTF_8).stripTrailing();
    }

    /** The string in a field of the object that begins at this index, or null. The parser does not move. */
    @Nullable
    String lookAhead(int objectIndex, String field) {
        try (JsonParser ahead = Jackson.FACTORY.createParser(
                ObjectReadContext.empty(), feed.bytes(), objectIndex, feed.end() - objectIndex)) {
            ahead.nextToken();
            ahead.nextToken();
            return findField(ahead, field) && ahead.hasToken(JsonToken.VALUE_STRING) ? ahead.getString() : null;
        } catch (JacksonException e) {
            return null; // the main parser will meet the same fault, and knows its place
        }
    }

    /** Moves from a name in an object to the value of the field sought, or else to the object's end. */
    static boolean findField(JsonParser parser, String field) {
        while (parser.hasToken(JsonToken.PROPERTY_NAME)) {
            boolean found = field.equals(parser.currentName());
            parser.nextToken();
            if (found) {
                return true;
            }
            parser.skipChildren();
            parser.nextToken();
        }
        return false;
    }

    void expect(JsonToken token, String description) {
        if (!parser.hasToken(token)) {
            throw mismatch(description);
        }
    }

    WeirException mismatch(String expected) {
        boolean isWholeArray = parser.hasToken(JsonToken.START_ARRAY)
                && parser.streamReadContext().getParent().inRoot();
        String advice = isWholeArray ? ". If it lists the records, give each a line, as jq -c '.[]' does" : "";
        return error("is " + Wording.currentValue(parser) + ", but must be " + expected + advice);
    }

    WeirException duplicate() {
        return error("appears twice. Keep only one");
    }

    WeirException error(String predicate) {
        return new WeirException(subject() + " " + predicate + ".");
    }

    String subject() {
        return Wording.subject(parser.streamReadContext());
    }

    private WeirException malformed(JacksonException failure) {
        if (failure instanceof StreamConstraintsException) {
            return new WeirException("The JSON exceeds a limit: " + Wording.reason(failure) + ".", failure);
        }
        if (feed.isExhausted()) {
            return new WeirException(
                    "The JSON ends before its value is complete. Each record must be whole, on one line or in one message.",
                    failure);
        }
        var place = failure.getLocation() != null ? failure.getLocation() : parser.currentLocation();
        return new WeirException(
                "The JSON is malformed near column " + column(feed.indexOf(place.getByteOffset())) + ": "
                        + Wording.reason(failure) + ".",
                failure);
    }

    private int column(int index) {
        return Utf8.column(feed.bytes(), feed.start(), index);
    }
}
