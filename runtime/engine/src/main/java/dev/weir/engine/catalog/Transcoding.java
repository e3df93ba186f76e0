package dev.weir.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Codec;
import dev.weir.core.plan.StoredName;
import dev.weir.core.upgrade.Obstacle;
import dev.weir.core.upgrade.Remedies;
import dev.weir.core.upgrade.Transcoder;
import dev.weir.core.upgrade.TypeRules;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.core.upgrade.UpgradeRules.Subject;
import dev.weir.engine.state.BlockWriter;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.store.Block;
import dev.weir.store.Replay;
import dev.weir.store.Share;
import dev.weir.store.Table;
import dev.weir.type.CustomType;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How one stored table becomes one that the pipeline declares. */
final class Transcoding {
    final Table stored;
    final TypedTable target;
    final StoredName name;
    final List<String> changes = new ArrayList<>();
    final List<Obstacle> obstacles = new ArrayList<>();
    final Column key;
    final @Nullable Column subKey;
    final Column value;

    record Column(Transcoder<?> transcoder, Codec<Object> codec) {}

    /** @param scope the names by which a migration can mean this table; the first is for remedies */
    Transcoding(Table stored, TypedTable target, StoredName name, UpgradeRules rules, List<String> scope) {
        this.stored = stored;
        this.target = target;
        this.name = name;
        if (!stored.name().equals(target.name())) {
            changes.add("It is renamed from '" + stored.name() + "'.");
        }
        TypeRules valueRules = rules.forValues(scope);
        this.key = column("in its key, ", stored.key(), target.key(), rules.forKeys(target.step()));
        this.subKey = stored.subKey().isEmpty() || target.subKey() == null
                ? null
                : column("in its sub-key, ", stored.subKey().get(), target.subKey(), valueRules);
        this.value = column("", stored.value(), target.value(), valueRules);
        checkPurpose(scope.get(0));
    }

    @SuppressWarnings("unchecked") // it writes what the transcoder reads
    private Column column(String place, Schema was, DataType<?> now, TypeRules rules) {
        Transcoder<?> transcoder = Transcoder.between(was, now, rules);
        transcoder.changes().forEach(change -> changes.add(capitalized(within(place, change))));
        transcoder
                .obstacles()
                .forEach(each -> obstacles.add(new Obstacle(within(place, each.difference()), each.remedy())));
        return new Column(transcoder, (Codec<Object>) Codec.of(now));
    }

    /** Refuses what no conversion of the rows could make up for. */
    private void checkPurpose(String scope) {
        Table now = target.table();
        String startOver = Remedies.startOver(scope.equals(target.step()) ? Subject.STEP : name.subject(), scope);
        if (stored.kind() != now.kind()) {
            obstacles.clear();
            obstacles.add(new Obstacle("it was " + kindOf(stored) + " and is now " + kindOf(now) + ".", startOver));
        } else if (isWindowDefinition()) {
            obstacles.replaceAll(
                    each -> new Obstacle(each.difference(), Remedies.startOver(Subject.STEP, target.step())));
        } else if (!stored.valueColumn().equals(now.valueColumn())) {
            String difference = "its column '" + stored.valueColumn() + "' is now '" + now.valueColumn() + "'.";
            if (stored.name().equals(now.name()) && value.transcoder().isLossless()) {
                obstacles.add(new Obstacle(difference, startOver));
            } else {
                changes.add(capitalized(difference));
            }
        }
    }

    /** Such a table has no rows. Its type's name describes the windows that the step's other tables were cut by. */
    private boolean isWindowDefinition() {
        return target.name().equals(target.step() + "_definition")
                && stored.kind() == Table.Kind.BROADCAST
                && target.value() instanceof CustomType;
    }

    /** Whether these edits, or the conversion of its values, must not see rows that were later overwritten. */
    boolean needsLiveRows(List<RowEdit> edits) {
        return !edits.isEmpty() || !value.transcoder().isLossless();
    }

    /** Hands on the blocks of a share of the keys in their present form. A table that is not divided goes with the first. */
    void replay(Replay log, Share share, List<RowEdit> edits, Consumer<Block> blocks) {
        Consumer<Block> transcoding = block -> transcode(block, edits, blocks);
        // The engine's own tables keep the order of their rows.
        if (needsLiveRows(edits) && stored.kind() != Table.Kind.SYSTEM) {
            new LastWrites(stored, share).replay(log, transcoding);
        } else if (share.index() == 0 && needsLiveRows(edits)) {
            new LastWrites(stored, Share.ALL).replay(log, transcoding);
        } else if (share.index() == 0) {
            log.replay(stored.name()::equals, transcoding);
        }
    }

    private void transcode(Block block, List<RowEdit> edits, Consumer<Block> blocks) {
        Codec<Object> storedKeyCodec = Codec.of(stored.key().toDataType());
        ByteReader storedKeys = new ByteReader(block.keys());
        ByteReader keys = new ByteReader(block.keys());
        ByteReader subKeys = new ByteReader(block.subKeys());
        ByteReader values = new ByteReader(block.values());
        Column subKeyColumn = block.op() == Block.Op.DELETE_KEY ? null : subKey;
        boolean hasValues = block.op() == Block.Op.PUT;
        List<Block> written = new ArrayList<>();
        BlockWriter out = new BlockWriter(target.name(), block.op(), written::add);
        for (int i = 0; i < block.rows(); i++) {
            RowEdit.Row row = new RowEdit.Row(storedKeyCodec.read(storedKeys));
            try {
                row.key = key.transcoder().read(keys);
                row.subKey =
                        subKeyColumn == null ? null : subKeyColumn.transcoder().read(subKeys);
                row.value = hasValues ? value.transcoder().read(values) : null;
                if (edits.stream().allMatch(edit -> edit.apply(row))) {
                    write(row, hasValues, out);
                }
            } catch (RuntimeException e) {
                throw failure(row.storedKey, e);
            }
        }
        out.flush();
        written.forEach(blocks);
    }

    @SuppressWarnings("NullAway") // a value is null only if its codec takes null
    private void write(RowEdit.Row row, boolean hasValue, BlockWriter out) {
        key.codec().write(row.key, out.keys);
        if (row.subKey != null) {
            requireNonNull(subKey).codec().write(row.subKey, out.subKeys);
        }
        if (hasValue) {
            value.codec().write(row.value, out.values);
        }
        out.endRow();
    }

    WeirException failure(Object storedKey, RuntimeException cause) {
        return new WeirException(
                name.describe() + " cannot be upgraded at the key " + storedKey + ".\n  "
                        + RecordException.describe(cause) + "\nNothing was changed. Correct the upgrade and run again.",
                cause);
    }

    private static String within(String place, String sentence) {
        return place + Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1);
    }

    static String capitalized(String sentence) {
        return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1);
    }

    private static String kindOf(Table table) {
        return "of kind '" + table.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + "'";
    }
}
