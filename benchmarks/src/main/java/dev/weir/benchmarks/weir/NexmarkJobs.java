package dev.weir.benchmarks.weir;

import dev.weir.benchmarks.nexmark.Digests;
import dev.weir.benchmarks.nexmark.Event;
import dev.weir.benchmarks.nexmark.Event.Auction;
import dev.weir.benchmarks.nexmark.Event.Bid;
import dev.weir.benchmarks.nexmark.Event.Person;
import dev.weir.benchmarks.nexmark.Market;
import dev.weir.benchmarks.nexmark.Query;
import dev.weir.benchmarks.nexmark.Rules;
import dev.weir.function.Output;
import dev.weir.function.TwoInputFunction;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.ValueState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.Change;
import dev.weir.stream.EventStream;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The Nexmark queries, as plainly as a user would write them. Each ends by turning its rows into digests. */
final class NexmarkJobs {
    private static final DataType<Event> EVENT = DataType.of(Event.class);

    private final Feeds feeds;

    private NexmarkJobs(Feeds feeds) {
        this.feeds = feeds;
    }

    static EventStream<Long> results(Feeds feeds, Query query) {
        NexmarkJobs jobs = new NexmarkJobs(feeds);
        return switch (query) {
            case Q3 -> jobs.suggestions();
            case Q4 -> jobs.averagePrices();
            case Q5 -> jobs.hotItems();
            case Q7 -> jobs.highestBids();
            case Q8 -> jobs.newSellers();
            case Q11 -> jobs.sessions();
            case Q17 -> jobs.statistics();
            case Q19 -> jobs.topBids();
        };
    }

    private EventStream<Event> untimedEvents() {
        return feeds.read(EVENT, Market::event);
    }

    private EventStream<Event> events() {
        return untimedEvents().withTimestampMillis(Event::time, Duration.ZERO);
    }

    private OrderedStream<Event> eventsInOrder() {
        return feeds.pipeline().read("events", new FeedSource<>(EVENT, Market::event));
    }

    private EventStream<Long> suggestions() {
        OrderedStream<Event> events = eventsInOrder();
        return events.ofType(Person.class)
                .filter(Rules::isLocal)
                .keyBy(Person::id)
                .process(
                        "suggestions",
                        events.ofType(Auction.class)
                                .filter(auction -> auction.category() == Rules.SUGGESTED_CATEGORY)
                                .keyBy(Auction::seller),
                        Suggestions::new);
    }

    private EventStream<Long> averagePrices() {
        OrderedStream<Event> events = eventsInOrder().withTimestampMillis(Event::time, Duration.ZERO);
        return events.ofType(Auction.class)
                .keyBy(Auction::id)
                .process("winners", events.ofType(Bid.class).keyBy(Bid::auction), Winners::new)
                .keyBy(Sale::category)
                .aggregate("average_price", Aggregate.mean(Sale::price))
                .changes("the query reports the average as it moves")
                .mapWithKey((category, change) ->
                        difference(change, mean -> Digests.averagePrice(category, (long) mean.sum(), mean.count())));
    }

    private EventStream<Long> hotItems() {
        return events().ofType(Bid.class)
                .keyBy(Bid::auction)
                .window(Windows.sliding(Rules.WINDOW, Rules.SLIDE))
                .count("bids")
                .mapWithKey((auction, count) -> new Leaders(count.value(), List.of(auction)))
                .keyBy(leaders -> 0)
                .window(Windows.tumbling(Rules.SLIDE))
                .aggregate("hot_items", Aggregate.commutative("a maximum", new Leaders(0, List.of()), Leaders::merge))
                .flatMap(hot -> hot.value().auctions().stream()
                        .map(auction -> Digests.hotItem(
                                hot.end().toEpochMilli(), auction, hot.value().bids()))
                        .toList())
                .as(Long.class);
    }

    private EventStream<Long> highestBids() {
        return events().ofType(Bid.class)
                .keyBy(bid -> 0)
                .window(Windows.tumbling(Rules.WINDOW))
                .aggregate("highest", Aggregate.top(1, Rules::byPrice))
                .map(highest -> digest(highest.value()));
    }

    private EventStream<Long> newSellers() {
        EventStream<Event> events = events();
        Windows windows = Windows.tumbling(Rules.WINDOW);
        return events.ofType(Person.class)
                .keyBy(Person::id)
                .join(
                        "new_sellers",
                        events.ofType(Auction.class)
                                .keyBy(Auction::seller)
                                .window(windows)
                                .count("auctions"))
                .window(windows)
                .inner((person, opened) -> Digests.newSeller(
                        person.id(), person.name(), opened.start().toEpochMilli()));
    }

    private EventStream<Long> sessions() {
        return events().ofType(Bid.class)
                .keyBy(Bid::bidder)
                .window(Windows.sessions(Rules.SESSION_GAP))
                .count("sessions")
                .mapWithKey((bidder, session) -> Digests.session(
                        bidder,
                        session.value(),
                        session.start().toEpochMilli(),
                        session.end().toEpochMilli()));
    }

    private EventStream<Long> statistics() {
        return untimedEvents()
                .ofType(Bid.class)
                .keyBy(bid -> new Day(bid.auction(), Rules.dayOf(bid.time())))
                .aggregate(
                        "statistics",
                        Aggregate.commutative("counts, sums and extremes", Statistics.NONE, Statistics::with))
                .changes("the query reports the statistics as they move")
                .mapWithKey((day, change) -> difference(
                        change,
                        of -> Digests.statistics(
                                day.auction(), of.low(), of.middling(), of.high(), of.min(), of.max(), of.sum())));
    }

    private EventStream<Long> topBids() {
        return untimedEvents()
                .ofType(Bid.class)
                .keyBy(Bid::auction)
                .top("top_bids", Rules.TOP_BIDS, Rules::byPrice)
                .changes("the query reports the ranking as it moves")
                .map(change -> difference(change, NexmarkJobs::digest));
    }

    private static <T> long difference(Change<T> change, ToLongFunction<T> digest) {
        long before =
                change.before().isPresent() ? digest.applyAsLong(change.before().get()) : 0;
        return digest.applyAsLong(change.after().orElseThrow()) - before;
    }

    private static long digest(List<Bid> bids) {
        long sum = 0;
        for (Bid bid : bids) {
            sum += Digests.bid(bid.bidder(), bid.price(), bid.time());
        }
        return sum;
    }

    record Sale(long category, long price) {}

    record Day(long auction, long day) {}

    record Leaders(long bids, List<Long> auctions) {
        Leaders merge(Leaders other) {
            if (bids != other.bids) {
                return bids > other.bids ? this : other;
            }
            return new Leaders(
                    bids,
                    Stream.concat(auctions.stream(), other.auctions.stream())
                            .sorted()
                            .toList());
        }
    }

    record Statistics(long low, long middling, long high, long min, long max, long sum) {
        static final Statistics NONE = new Statistics(0, 0, 0, Long.MAX_VALUE, 0, 0);

        Statistics with(Bid bid) {
            int rank = Rules.rankOf(bid.price());
            return new Statistics(
                    low + (rank == 0 ? 1 : 0),
                    middling + (rank == 1 ? 1 : 0),
                    high + (rank == 2 ? 1 : 0),
                    Math.min(min, bid.price()),
                    Math.max(max, bid.price()),
                    sum + bid.price());
        }
    }

    /** An auction can come before its seller does. */
    static final class Suggestions extends TwoInputFunction<Long, Person, Auction, Long> {
        private final ValueState<Person> seller = value("seller", Person.class);
        private final ListState<Long> early = list("early", Long.class);

        @Override
        protected void onLeft(Long id, Person person, Output<Long> out) {
            seller.set(person);
            early.toList().forEach(auction -> out.emit(suggest(person, auction)));
            early.clear();
        }

        @Override
        protected void onRight(Long id, Auction auction, Output<Long> out) {
            Person person = seller.get();
            if (person == null) {
                early.add(auction.id());
            } else {
                out.emit(suggest(person, auction.id()));
            }
        }

        private static long suggest(Person person, long auction) {
            return Digests.suggestion(person.name(), person.city(), person.state(), auction);
        }
    }

    /** A bid counts from the millisecond in which its auction opens, and so can come just before it. */
    static final class Winners extends TwoInputFunction<Long, Auction, Bid, Sale> {
        private final ValueState<Lot> lot = value("lot", Lot.class);
        private final KeyTimer closing = eventTimer("closing", this::close);

        /** Until its auction comes, a lot has no category and lasts for one millisecond. */
        record Lot(long category, long expires, long best) {
            static final Lot NONE = new Lot(0, -1, 0);
        }

        @Override
        protected void onLeft(Long id, Auction auction, Output<Sale> out) {
            Lot early = lot.getOrDefault(Lot.NONE);
            lot.set(new Lot(
                    auction.category(), auction.expires(), early.expires() == auction.time() ? early.best() : 0));
            closing.set(auction.expires() + 1);
        }

        @Override
        protected void onRight(Long id, Bid bid, Output<Sale> out) {
            Lot before = lot.getOrDefault(Lot.NONE);
            if (bid.time() <= before.expires()) {
                lot.set(new Lot(before.category(), before.expires(), Math.max(before.best(), bid.price())));
            } else if (before.category() == 0) {
                lot.set(new Lot(0, bid.time(), bid.price()));
                closing.set(bid.time() + 1);
            }
        }

        private void close(Long id, Output<Sale> out) {
            Lot closed = lot.getOrDefault(Lot.NONE);
            if (closed.category() != 0 && closed.best() != 0) {
                out.emit(new Sale(closed.category(), closed.best()));
            }
            lot.clear();
        }
    }
}
