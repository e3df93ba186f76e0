package dev.weir.yson;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads one document by recursive descent. */
final class YsonParser {
    private static final int END = -1;
    private static final Pattern DOUBLE = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private final byte[] input;
    private int offset;
    private int line = 1;
    private int column = 1;

    YsonParser(byte[] input) {
        this.input = input;
    }

    YTreeNode document() {
        if (input.length > Yson.MAX_BYTES) {
            throw error("It is larger than the limit of " + (Yson.MAX_BYTES >> 20) + " MiB.");
        }
        YTreeNode node = node(0);
        if (skipSpace() != END) {
            throw error("The document should end after its one value. Is there a closing bracket too many?");
        }
        return node;
    }

    private YTreeNode node(int depth) {
        if (skipSpace() != '<') {
            return value(depth);
        }
        Map<String, YTreeNode> attributes = entries('>', depth);
        return value(depth).withAttributes(attributes);
    }

    private YTreeNode value(int depth) {
        int first = skipSpace();
        Position start = here();
        YTreeNode value = switch (first) {
            case '{' -> YTreeNode.ofOwn(entries('}', depth));
            case '[' -> YTreeNode.of(items(depth));
            default -> scalar(first);
        };
        return value.at(start);
    }

    private Map<String, YTreeNode> entries(char close, int depth) {
        Position opened = open(depth);
        Map<String, YTreeNode> entries = new LinkedHashMap<>();
        while (!closes(close, opened)) {
            Position place = here();
            String key = key();
            if (skipSpace() != '=') {
                throw error("A key must be followed by '=', as in {key = value}.");
            }
            take();
            if (entries.put(key, node(depth + 1).underKeyAt(place)) != null) {
                throw new YsonException(place, "This key stands twice in its map. Remove one of them.");
            }
            separator(close);
        }
        return entries;
    }

    private String key() {
        Position place = here();
        int first = peek();
        if (first != '"' && first != Syntax.STRING && !Syntax.startsBareString(first)) {
            throw error("A key was expected" + (first == '/' || first == '#' ? ", and YSON has no comments." : ".")
                    + " Put a key that does not start with a letter in double quotes.");
        }
        String key = scalar(first).stringValue();
        if (key.isEmpty()) {
            throw new YsonException(place, "A key cannot be empty.");
        }
        return key;
    }

    private List<YTreeNode> items(int depth) {
        Position opened = open(depth);
        List<YTreeNode> items = new ArrayList<>();
        while (!closes(']', opened)) {
            items.add(node(depth + 1));
            separator(']');
        }
        return items;
    }

    private Position open(int depth) {
        if (depth >= Yson.MAX_DEPTH) {
            throw error("It nests deeper than the limit of " + Yson.MAX_DEPTH + " levels.");
        }
        Position opened = here();
        take();
        return opened;
    }

    private boolean closes(char close, Position opened) {
        int next = skipSpace();
        if (next == END) {
            throw new YsonException(opened, "This bracket is never closed. Add its '" + close + "'.");
        }
        if (next == close) {
            take();
        }
        return next == close;
    }

    private void separator(char close) {
        int next = skipSpace();
        if (next == ';') {
            take();
        } else if (next != close && next != END) {
            throw error("A ';' or '" + close + "' was expected. Items are separated by semicolons, and a string with"
                    + " other characters than letters, digits and _.- needs double quotes.");
        }
    }

    private YTreeNode scalar(int first) {
        Position start = here();
        if (Syntax.startsBareString(first)) {
            return YTreeNode.of(word(false));
        }
        if ((first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.') {
            return number(word(true), start);
        }
        return switch (take()) {
            case '"' -> quoted(start);
            case '#' -> YTreeNode.entity();
            case '%' -> literal(word(true), start);
            case Syntax.STRING -> YTreeNode.ofOwn(bytes(zigzag(varint())));
            case Syntax.INT64 -> YTreeNode.of(zigzag(varint()));
            case Syntax.UINT64 -> YTreeNode.unsigned(varint());
            case Syntax.DOUBLE ->
                YTreeNode.of(ByteBuffer.wrap(bytes(Double.BYTES))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getDouble());
            case Syntax.FALSE -> YTreeNode.of(false);
            case Syntax.TRUE -> YTreeNode.of(true);
            default ->
                throw new YsonException(start, "A value was expected. If this is a string, put it in double quotes.");
        };
    }

    private String word(boolean withPlus) {
        int start = offset;
        while (Syntax.continuesBareString(peek()) || (withPlus && peek() == '+')) {
            take();
        }
        return new String(input, start, offset - start, US_ASCII);
    }

    private static YTreeNode number(String word, Position start) {
        try {
            if (word.endsWith("u")) {
                return YTreeNode.unsigned(Long.parseUnsignedLong(word, 0, word.length() - 1, 10));
            }
            boolean fractional = word.contains(".") || word.contains("e") || word.contains("E");
            return fractional && DOUBLE.matcher(word).matches()
                    ? YTreeNode.of(Double.parseDouble(word))
                    : YTreeNode.of(Long.parseLong(word));
        } catch (NumberFormatException e) {
            throw new YsonException(
                    start,
                    "This is not a 64-bit number. End an unsigned one with u, and put a string"
                            + " that starts with a digit in double quotes, as in \"10s\".");
        }
    }

    private static YTreeNode literal(String word, Position start) {
        return switch (word) {
            case "true" -> YTreeNode.of(true);
            case "false" -> YTreeNode.of(false);
            case "nan" -> YTreeNode.of(Double.NaN);
            case "inf", "+inf" -> YTreeNode.of(Double.POSITIVE_INFINITY);
            case "-inf" -> YTreeNode.of(Double.NEGATIVE_INFINITY);
            default -> throw new YsonException(start, "Only %true, %false, %nan, %inf and %-inf start with '%'.");
        };
    }

    private YTreeNode quoted(Position start) {
        int from = offset;
        while (peek() != '"' && peek() != '\\' && peek() != END) {
            take();
        }
        byte[] plain = Arrays.copyOfRange(input, from, offset);
        if (peek() == '"') {
            take();
            return YTreeNode.ofOwn(plain);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(plain);
        for (int c = take(); c != '"'; c = take()) {
            if (c == END) {
                throw new YsonException(start, "This string is never closed. Add its double quote.");
            }
            bytes.write(c == '\\' ? escape() : c);
        }
        return YTreeNode.ofOwn(bytes.toByteArray());
    }

    private int escape() {
        int named = Syntax.ESCAPES.indexOf(peek());
        if (named >= 0) {
            take();
            return Syntax.ESCAPED.charAt(named);
        }
        if (peek() == 'x') {
            take();
            return digits(16, 2);
        }
        return digits(8, 3);
    }

    private int digits(int radix, int most) {
        int value = 0;
        int count = 0;
        for (; count < most && Character.digit(peek(), radix) >= 0; count++) {
            value = value * radix + Character.digit(take(), radix);
        }
        if (count == 0 || value > 0xff) {
            throw error("This is not one of C's escapes, such as \\n or \\x41. Write a backslash itself as \\\\.");
        }
        return value;
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && peek() != END; shift += 7) {
            int next = take();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80 && (shift < 63 || next <= 1)) {
                return value;
            }
        }
        throw error("A binary number is cut short or too long.");
    }

    private static long zigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    private byte[] bytes(long count) {
        if (count < 0 || count > input.length - offset) {
            throw error("A binary value is cut short.");
        }
        int start = offset;
        offset += (int) count;
        return Arrays.copyOfRange(input, start, offset);
    }

    private int skipSpace() {
        while (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) {
            take();
        }
        return peek();
    }

    private int peek() {
        return offset < input.length ? input[offset] & 0xff : END;
    }

    private int take() {
        int c = peek();
        if (c == END) {
            return END;
        }
        offset++;
        if (c == '\n') {
            line++;
            column = 1;
        } else if ((c & 0xc0) != 0x80) { // a column is a character, not a byte of one
            column++;
        }
        return c;
    }

    private Position here() {
        return new Position(line, column);
    }

    private YsonException error(String problem) {
        return new YsonException(here(), problem);
    }
}
