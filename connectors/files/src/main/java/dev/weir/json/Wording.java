package dev.weir.json;

import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamContext;

/** The parts of error messages. */
final class Wording {
    private static final int MAX_EXCERPT_CHARS = 60;

    /** Jackson goes on to name its own settings and its place in the stream, neither of which a user can act on. */
    private static final Pattern INTERNALS = Pattern.compile(
            ": enable `.*| \\((for \\w+ starting at|not recognized as one|consider enabling).*|, from `[^`]*`");

    private Wording() {}

    /** Begins a sentence about the value at this place, as in "The field 'items[2].price'". */
    static String subject(TokenStreamContext context) {
        String path = path(context);
        return path.isEmpty() ? "The JSON value" : "The field '" + path + "'";
    }

    private static String path(TokenStreamContext context) {
        if (context.inRoot()) {
            return "";
        }
        String parent = path(context.getParent());
        if (context.inArray()) {
            return context.hasCurrentIndex() ? parent + "[" + context.getCurrentIndex() + "]" : parent;
        }
        String name = context.currentName();
        return name == null ? parent : parent + (parent.isEmpty() ? "" : ".") + shorten(name);
    }

    static String currentValue(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> '"' + shorten(parser.getString()) + '"';
            default -> shorten(parser.getString());
        };
    }

    /** Keeps input from flooding or steering a terminal. */
    static String shorten(String text) {
        return printable(text.length() > MAX_EXCERPT_CHARS ? text.substring(0, MAX_EXCERPT_CHARS) + "..." : text);
    }

    static String reason(JacksonException failure) {
        return printable(INTERNALS.matcher(failure.getOriginalMessage()).replaceAll(""));
    }

    private static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            shown.append(Character.isISOControl(c) ? "\\u%04X".formatted((int) c) : String.valueOf(c));
        }
        return shown.toString();
    }
}
