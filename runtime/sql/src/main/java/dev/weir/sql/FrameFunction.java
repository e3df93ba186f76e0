package dev.weir.sql;

import dev.weir.function.Output;
import dev.weir.window.Window;
import java.io.Serializable;

/** Makes results of the frame of all keys; see {@link Frames}. */
@FunctionalInterface
public interface FrameFunction<R> extends Serializable {
    /**
     * @param frame valid only during this call, as are the frames and cursors that come of it
     * @param window see {@link dev.weir.stream.Gathered}
     */
    void flush(Frame frame, Window window, Output<R> out) throws Exception;
}
