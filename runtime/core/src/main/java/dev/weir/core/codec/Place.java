package dev.weir.core.codec;

import dev.weir.type.DataType;

/** Where in a type a part is, for error messages: {@code lines[].price}, or the empty path for the whole. */
record Place(DataType<?> root, String path) {
    Place field(String name) {
        return new Place(root, path.isEmpty() ? name : String.join(".", path, name));
    }

    Place element(String brackets) {
        return new Place(root, path.concat(brackets));
    }
}
