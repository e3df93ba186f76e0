package dev.weir.cli;

import dev.weir.error.WeirException;
import dev.weir.flow.service.DynamicFiles;
import dev.weir.flow.service.DynamicSpec;
import dev.weir.yson.YTreeNode;
import dev.weir.yson.Yson;
import dev.weir.yson.YsonException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code weir tune}. */
final class TuneCommand extends Command {
    private final StateFolderOption state = new StateFolderOption(syntax);
    private final Argument<Boolean> reset =
            syntax.flag("--reset", "Drop earlier changes, and go back to what the spec says.");
    private final Argument<List<String>> settings = syntax.rest(
            "PATH=VALUE", "Such as throttlers/ID/limit=100, computations/ID/NAME=5 or resources/ID/NAME=text.");

    TuneCommand(Terminal terminal) {
        super(terminal, "tune", "Show or change a Flow job's dynamic parameters and rate limits.");
    }

    @Override
    ExitCode execute() throws IOException {
        DynamicFiles files = new DynamicFiles(state.folder());
        DynamicSpec declared = files.declared();
        if (declared.settings().isEmpty()) {
            throw new UsageException("No Flow spec has run in " + files.folder() + ", so there is nothing to tune.");
        }
        DynamicSpec wanted = DynamicSpec.EMPTY;
        for (String setting : settings.find().orElse(List.of())) {
            wanted = with(wanted, setting, declared);
        }
        DynamicSpec changes = wanted;
        if (reset.isGiven()) {
            files.change(earlier -> changes);
        } else if (!changes.settings().isEmpty()) {
            files.change(earlier -> earlier.with(changes));
        }
        declared.with(files.changes())
                .settings()
                .forEach((subject, values) ->
                        values.forEach((name, value) -> System.out.println(subject + "/" + name + "=" + value)));
        return ExitCode.SUCCESS;
    }

    private static DynamicSpec with(DynamicSpec changes, String setting, DynamicSpec declared) {
        String[] pair = setting.split("=", 2);
        int slash = pair[0].lastIndexOf('/');
        for (DynamicSpec.Subject subject : declared.settings().keySet()) {
            if (pair.length == 2
                    && slash < pair[0].length() - 1
                    && pair[0].substring(0, slash + 1).equals(subject + "/")) {
                try {
                    return changes.with(subject, Map.of(pair[0].substring(slash + 1), valueOf(pair[1])));
                } catch (WeirException refused) {
                    throw new UsageException(String.valueOf(refused.getMessage()));
                }
            }
        }
        throw new UsageException("'" + pair[0] + "' is no setting. Write PATH/NAME=VALUE, where PATH is one of "
                + declared.settings().keySet() + ".");
    }

    /** YSON, or else plain text. */
    private static YTreeNode valueOf(String text) {
        try {
            return Yson.parse(text);
        } catch (YsonException notYson) {
            return YTreeNode.of(text);
        }
    }
}
