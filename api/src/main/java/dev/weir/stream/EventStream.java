package dev.weir.stream;

import dev.weir.connector.Sink;
import dev.weir.function.Condition;
import dev.weir.function.Expander;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.SideOutput;
import dev.weir.host.Input;
import dev.weir.split.SplittableFunction;
import dev.weir.type.DataType;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletionStage;

/**
 * Elements that each arrive once, in no set order. A stream may feed any number of steps.
 *
 * <p>Stateless functions are called from several threads at once, and again for the same element after a crash.
 * Elements are never null and must not be changed once they are in a stream.
 *
 * <p>Weir reads an element's type from the signatures of the functions around it. Where it needs the type and they do
 * not say, the pipeline is refused when it is built, and {@link #as} supplies it.
 */
public interface EventStream<T> {
    /** One result for each element. */
    <R> EventStream<R> map(Mapper<? super T, ? extends R> function);

    /** The elements that meet a condition. */
    EventStream<T> filter(Condition<? super T> condition);

    /** The elements of one class, such as one record of a sealed interface. */
    <R extends T> EventStream<R> ofType(Class<R> type);

    /** Any number of results for each element. */
    <R> EventStream<R> flatMap(Mapper<? super T, ? extends Iterable<? extends R>> function);

    /** Like {@link #flatMap}, without a collection in between, and with side outputs. */
    <R> EventStream<R> mapMulti(Expander<? super T, R> function);

    /**
     * Calls another service for each element. The function must not block: it begins the call and returns its future.
     * Results keep their element's key and time, and whatever order the stream has. An element is stored in the table
     * {@code name} until its result is passed on, so after a crash or a stop its call may be made again.
     */
    <R> EventStream<R> mapAsync(
            String name, Mapper<? super T, ? extends CompletionStage<? extends R>> function, AsyncOptions options);

    /** Does each element's work in pieces, which are stored in the table {@code name}. Results keep its time. */
    <R> EventStream<R> processSplittable(String name, SplittableFunction<? super T, ?, R> function);

    /** What the step that made this stream, a {@code mapMulti} or a {@code process}, emits under {@code tag}. */
    <S> EventStream<S> side(SideOutput<S> tag);

    /** States the elements' type. */
    EventStream<T> as(DataType<T> type);

    EventStream<T> as(Class<T> type);

    /**
     * Gives each element its event time, to the millisecond. The watermark then trails the greatest time so far by
     * {@code delay}, which is how far out of order elements may come. Call it once per source, before any keyed step.
     */
    EventStream<T> withTimestamps(Mapper<? super T, Instant> timestamp, Duration delay);

    /** Like {@link #withTimestamps}, for milliseconds since 1970. */
    EventStream<T> withTimestampMillis(LongMapper<? super T> timestamp, Duration delay);

    /** Gives each element its event time, with a policy for input that falls quiet or runs ahead. */
    EventStream<T> withTimestamps(Mapper<? super T, Instant> timestamp, WatermarkPolicy policy);

    EventStream<T> withTimestampMillis(LongMapper<? super T> timestamp, WatermarkPolicy policy);

    /** Groups by a key, which is compared by value. It is never null, and holds no floating-point number. */
    <K> KeyedStream<K, T> keyBy(Mapper<? super T, ? extends K> key);

    <K> KeyedStream<K, T> keyBy(Mapper<? super T, ? extends K> key, DataType<K> keyType);

    /** The elements of both streams. Either both have timestamps or neither has. */
    EventStream<T> merge(EventStream<T> other);

    /** Writes each element once, after the commit that covers it. Whatever order the stream has is kept. */
    void writeTo(String name, Sink<? super T> sink);

    /**
     * Makes each element the reply to the event of {@code input} that it came of. It must come of that event at once: a
     * timer's results answer nobody, and a stream that comes only through steps that keep events for later (windows, {@code
     * sortByTime}, {@code mapAsync}, {@code processSplittable}) is refused.
     */
    void replyTo(Input<?, ? super T> input);
}
