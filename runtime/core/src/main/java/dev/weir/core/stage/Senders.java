package dev.weir.core.stage;

/** How far the stages that feed a keyed one have come. */
public interface Senders {
    long watermarkOf(Channel channel);

    /** The furthest that event time has come in any of its senders. */
    long greatestTimestampOf(Channel channel);

    /** The greatest {@link dev.weir.core.source.FeedTime#reach} among the sources whose time leads there. */
    long reachOf(Channel channel);

    boolean isIdle(Channel channel);
}
