package dev.weir.engine.host;

import dev.weir.connector.Chunk;
import dev.weir.connector.Records;
import java.util.List;

/**
 * The requests that one poll of an inbox took.
 *
 * @param taken how many the input had taken in before these, over all runs
 */
record Requests(Inbox inbox, long taken, List<Request> requests) implements Chunk<Object, Long> {
    @Override
    public Long end() {
        return taken + requests.size();
    }

    @Override
    public void parse(Records<Object> out) {
        for (int index = 0; index < requests.size(); index++) {
            if (!requests.get(index).isRetry) {
                out.add(index, requests.get(index).event);
            }
        }
    }

    @Override
    public String place(int index) {
        return inbox.placeOf(requests.get(index), taken + index + 1);
    }

    @Override
    public String text(int index) {
        return requests.get(index).event.toString();
    }
}
