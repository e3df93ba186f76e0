package dev.weir.cli;

import dev.weir.Durations;
import dev.weir.Job;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Start;
import dev.weir.Summary;
import dev.weir.connector.Extent;
import dev.weir.engine.Weir;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** {@code weir run}. */
final class RunCommand extends Command {
    private final Argument<String> state =
            syntax.option("--state", "DIR", "Where the state is kept. Default: .weir/<pipeline>.");
    private final Argument<Boolean> fresh = syntax.flag("--fresh", "Discard the state and start over.");
    private final Argument<String> workers = syntax.option("--workers", "N", "Threads to use. Default: one per core.");
    private final Argument<String> memory = syntax.option(
            "--memory", "SIZE", "Memory for state, such as 512m; the rest goes to disk. Default: half the heap.");
    private final Argument<String> commitEvery =
            syntax.option("--commit-every", "TIME", "Time between commits, such as 200ms. Default: 1s.");
    private final Argument<String> onError = syntax.option(
            "--on-error", "stop|set-aside", "Stop at a bad record (the default), or keep it in weir_rejected.");
    private final Argument<String> waitForLock =
            syntax.option("--wait-for-lock", "TIME", "Wait this long for another run to leave the folder.");
    private final Argument<String> serve = syntax.option(
            "--serve", "[HOST:]PORT", "Serve the HTTP API and the console. Port 0 takes any that is free.");
    private final TokenOption token = new TokenOption(syntax);
    private final Argument<Boolean> follow = syntax.flag("--follow", "Read input as it grows, until stopped.");
    private final Argument<Boolean> untilCaughtUp =
            syntax.flag("--until-caught-up", "Read what is new, and stop with the windows open.");
    private final PipelineArguments pipeline = PipelineArguments.required(syntax, terminal);
    private final FlinkArguments flink = new FlinkArguments(syntax);

    RunCommand(Terminal terminal) {
        super(terminal, "run", "Run a pipeline, or resume its unfinished run.");
    }

    @Override
    ExitCode execute() throws IOException, InterruptedException {
        Options options = options();
        StopSignals signals = StopSignals.install(terminal);
        if (flink.isGiven()) {
            return runOnFlink(options, signals);
        } else if (serve.isGiven()) {
            return serve(options, signals);
        } else if (token.isGiven()) {
            throw new UsageException("--token-file goes with --serve.");
        }
        try (Job job = Weir.start(pipeline.load(), options)) {
            signals.guard(job::close);
            if (!job.inputs().isEmpty() && job.summary().status() != Summary.Status.ALREADY_FINISHED) {
                return converse(job, options);
            }
            RunReport report = new RunReport(awaitShowingProgress(job), options);
            terminal.tell(report.text());
            return report.exitCode();
        }
    }

    private ExitCode runOnFlink(Options options, StopSignals signals) throws IOException, InterruptedException {
        Flink.Launch launch = flink.launch(options);
        try (Flink.Run run = Flink.find().start(pipeline.program(), launch, terminal::tell)) {
            signals.guard(run::stop);
            ProgressBar progress = new ProgressBar(run::summary, terminal);
            progress.start();
            RunReport report;
            try {
                report = new RunReport(run.await(), options, run.whereabouts());
            } finally {
                progress.stop();
            }
            terminal.tell(report.text());
            return report.exitCode();
        }
    }

    /** Events then come by HTTP, so standard input is left alone, and a stop on request is how a server ends well. */
    private ExitCode serve(Options options, StopSignals signals) throws IOException, InterruptedException {
        try (Serving serving = new Serving(serve.get(), token.token(), terminal);
                Job job = Weir.start(pipeline.load(), options)) {
            signals.guard(job::close);
            CompletableFuture<?> stop = serving.serve(job, signals);
            Summary summary = awaitShowingProgress(job);
            RunReport report = new RunReport(summary, options);
            terminal.tell(report.text());
            if (summary.status() == Summary.Status.STOPPED) {
                boolean isBounded =
                        job.inputs().isEmpty() && summary.shareRead().isPresent();
                return isBounded ? report.exitCode() : ExitCode.SUCCESS;
            }
            serving.lingerUntil(stop);
            return report.exitCode();
        }
    }

    /** The end of standard input only stops the job, so that the next run takes more events. */
    private ExitCode converse(Job job, Options options) throws InterruptedException {
        boolean allTaken = new Conversation(job, terminal).hold();
        if (job.summary().status() == Summary.Status.RUNNING) {
            job.close();
        }
        terminal.tell(new RunReport(job.await(), options).totals());
        return allTaken ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }

    private Summary awaitShowingProgress(Job job) throws InterruptedException {
        ProgressBar progress = new ProgressBar(job::summary, terminal);
        progress.start();
        try {
            return job.await();
        } finally {
            progress.stop();
        }
    }

    private Options options() {
        Options options = pipeline.options(state).start(state.isGiven() ? Start.RESUME : Start.RESUME_OR_REPEAT);
        if (fresh.isGiven()) {
            options.start(Start.FRESH);
        }
        if (untilCaughtUp.isGiven()) {
            options.extent(Extent.UNTIL_CAUGHT_UP);
        } else if (follow.isGiven()) {
            options.extent(Extent.FOLLOW);
        }
        workers.parse(count -> options.workers(Integer.parseInt(count)));
        memory.parse(size -> options.memory(Quantities.parseBytes(size)));
        commitEvery.parse(time -> options.commitEvery(Durations.parse(time)));
        waitForLock.parse(time -> options.waitForLock(Durations.parse(time)));
        onError.parse(policy -> options.onError(parsePolicy(policy)));
        return options;
    }

    private static OnError parsePolicy(String policy) {
        return switch (policy) {
            case "stop" -> OnError.STOP;
            case "set-aside" -> OnError.SET_ASIDE;
            default -> throw new IllegalArgumentException("it takes stop or set-aside, not '" + policy + "'");
        };
    }
}
