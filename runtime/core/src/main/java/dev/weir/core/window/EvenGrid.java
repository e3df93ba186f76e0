package dev.weir.core.window;

/** Windows of one size, one of which starts every {@code slide} from {@code offset}. */
record EvenGrid(long size, long slide, long offset) implements Grid {
    @Override
    public long firstEnd(long time) {
        return lastStart(time - size) + size + slide;
    }

    @Override
    public long lastEnd(long time) {
        return lastStart(time) + size;
    }

    @Override
    public long startOf(long end) {
        return end - size;
    }

    @Override
    public long paneStart(long time) {
        return Math.max(lastStart(time), firstEnd(time) - slide);
    }

    @Override
    public long paneEnd(long time) {
        return Math.min(lastStart(time) + slide, firstEnd(time));
    }

    private long lastStart(long time) {
        return time - Math.floorMod(time - offset, slide);
    }
}
