package dev.weir.testkit.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KilledJobTest {
    private static final int CLIENTS = 64;
    private static final int REQUESTS_EACH = 20;
    private static final int KILLS = 6;

    /** @param known the greatest count that any client had been told of when the read began */
    private record Reading(long known, long seen) {}

    private final AtomicLong known = new AtomicLong();
    private final AtomicInteger retries = new AtomicInteger();
    private final Semaphore replies = new Semaphore(0);
    private final List<Long> grants = Collections.synchronizedList(new ArrayList<>());
    private final List<Reading> readings = Collections.synchronizedList(new ArrayList<>());
    private volatile QuotaServer server;

    @Test
    void clientsThatRetryThroughKillsAreGrantedExactlyTheQuota(@TempDir Path folder) throws Exception {
        SplittableRandom random = new SplittableRandom(4);
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        server = new QuotaServer(folder, 2);
        try {
            List<Future<Void>> clients = IntStream.range(0, CLIENTS)
                    .mapToObj(client -> threads.<Void>submit(() -> {
                        work(client);
                        return null;
                    }))
                    .toList();
            for (int kill = 0; kill < KILLS; kill++) {
                replies.acquire(random.nextInt(100, 160));
                server.close();
                server = new QuotaServer(folder, random.nextInt(1, 4));
            }
            for (Future<Void> client : clients) {
                client.get();
            }
            assertThat(server.call(QuotaServer.READ)).contains(QuotaServer.LIMIT);
        } finally {
            threads.shutdownNow();
            server.close();
        }

        assertThat(retries).hasPositiveValue();
        assertThat(readings).hasSize(CLIENTS * REQUESTS_EACH).allMatch(reading -> reading.seen() >= reading.known());
        // A lost write would grant a unit twice, and a retry that was processed again would skip one.
        assertThat(grants.stream().sorted().toList())
                .isEqualTo(LongStream.rangeClosed(1, QuotaServer.LIMIT).boxed().toList());
    }

    private void work(int client) throws InterruptedException {
        for (int request = 0; request < REQUESTS_EACH; request++) {
            long granted = untilAnswered(client + "-" + request);
            replies.release();
            if (granted > 0) {
                grants.add(granted);
            }
            long before = known.accumulateAndGet(granted, Math::max);
            long seen = untilAnswered(QuotaServer.READ);
            known.accumulateAndGet(seen, Math::max);
            readings.add(new Reading(before, seen));
        }
    }

    private long untilAnswered(String call) throws InterruptedException {
        Optional<Long> answer = server.call(call);
        while (answer.isEmpty()) {
            retries.incrementAndGet();
            Thread.sleep(5);
            answer = server.call(call);
        }
        return answer.get();
    }
}
