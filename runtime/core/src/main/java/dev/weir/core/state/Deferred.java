package dev.weir.core.state;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.Origin;
import dev.weir.type.DataType;

/** A row for an element whose results come later, with all that they inherit from it. */
public record Deferred<E>(E element, Origin origin, EventTime time) {
    public static <E> DataType<Deferred<E>> typeOf(DataType<?> elementType) {
        return DataType.generic(Deferred.class, elementType);
    }

    public static <E> Deferred<E> of(E element, CurrentCall call) {
        return new Deferred<>(element, call.origin(), call.eventTime());
    }

    public Deferred<E> with(E changed) {
        return new Deferred<>(changed, origin, time);
    }

    /** Makes the current call stand where the element's did. */
    void resumeIn(CurrentCall call) {
        call.setOrigin(origin);
        call.setEventTime(time);
    }

    /** The greatest watermark that may be passed on before its results are. */
    long hold() {
        return Math.min(time.watermark(), time.promise());
    }
}
