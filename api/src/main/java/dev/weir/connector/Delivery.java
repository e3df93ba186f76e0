package dev.weir.connector;

import java.util.List;

/** One commit's output for one sink. */
public record Delivery(Marker marker, List<byte[]> units) {}
