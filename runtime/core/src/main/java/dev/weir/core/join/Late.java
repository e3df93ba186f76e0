package dev.weir.core.join;

import dev.weir.core.operator.CurrentCall;
import java.time.Instant;

/** Reports the elements that came after their time. */
final class Late {
    private Late() {}

    static void reject(CurrentCall call, Object element) {
        call.rejectLate(
                element,
                "Its time is " + Instant.ofEpochMilli(call.timestamp()) + ", but the watermark had reached "
                        + Instant.ofEpochMilli(call.watermark())
                        + ". A longer delay in withTimestamps would wait for it.");
    }
}
