package dev.weir.engine.task;

/** The batches that a task is filling for one channel, one per receiving worker. */
final class Outbox {
    final Channel channel;
    Batch[] batches = new Batch[0];

    Outbox(Channel channel) {
        this.channel = channel;
    }
}
