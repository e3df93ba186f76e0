/** Streams and keyed state. Each type offers only the steps that its order and grouping make safe. */
package dev.weir.stream;
