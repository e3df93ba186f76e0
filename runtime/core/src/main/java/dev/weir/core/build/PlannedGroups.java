package dev.weir.core.build;

import dev.weir.core.infer.InferredType;
import dev.weir.core.infer.Signatures;
import dev.weir.core.keyed.Constant;
import dev.weir.core.keyed.LiveTable;
import dev.weir.core.live.RegroupStep;
import dev.weir.core.live.SingletonStep;
import dev.weir.core.live.View;
import dev.weir.core.live.ViewSteps;
import dev.weir.core.plan.Node;
import dev.weir.function.Folder;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.stream.Change;
import dev.weir.stream.Entry;
import dev.weir.stream.KeyedState;
import dev.weir.stream.Regrouped;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * A regrouping while its pipeline is being defined. Only what a value contributes travels to its group, so a change that
 * leaves both as they were goes nowhere.
 *
 * @param gathers whether all values go to one group
 */
record PlannedGroups<G, V>(PlannedState<?, V> members, View group, DataType<Object> groupType, boolean gathers)
        implements Regrouped<G, V> {

    @SuppressWarnings("unchecked")
    static <G, V> Regrouped<G, V> of(PlannedState<?, V> state, Mapper<? super V, ?> group, InferredType inferred) {
        DataType<?> groupType =
                PlanDraft.within(PlanDraft.nameByCaller("regroup"), () -> inferred.requireKey("regroup"));
        PlannedState<?, V> members = state.then(View.WHOLE, state.type().or(Signatures.parameter(group, 0)), group);
        return new PlannedGroups<>(members, View.map(group), (DataType<Object>) groupType, false);
    }

    @SuppressWarnings("unchecked")
    static <V> PlannedGroups<Integer, V> gathering(PlannedState<?, V> state) {
        DataType<?> groupType = DataType.INT;
        return new PlannedGroups<>(state, (key, value) -> RegroupStep.GATHERED, (DataType<Object>) groupType, true);
    }

    @Override
    public PlannedState<G, Long> count(String name) {
        return new PlannedState<>(sumOf(name, value -> 1).withValueColumn("count"));
    }

    @Override
    public KeyedState<G, Long> sum(String name, LongMapper<? super V> amount) {
        return new PlannedState<>(sumOf(name, amount));
    }

    @Override
    public KeyedState<G, BigDecimal> sumDecimals(String name, Mapper<? super V, BigDecimal> amount) {
        Flow moves = moves(name, View.map(amount), DataType.DECIMAL, amount);
        return new PlannedState<>(this.<BigDecimal, BigDecimal>totals(
                name, moves, DataType.DECIMAL, BigDecimal.ZERO, BigDecimal::add, BigDecimal::subtract));
    }

    @Override
    @SuppressWarnings("unchecked")
    public <A> KeyedState<G, A> aggregate(
            String name, String why, A zero, Folder<A, ? super V> add, Folder<A, ? super V> retract) {
        DataType<?> type = PlanDraft.within(
                name,
                () -> Signatures.result(add)
                        .require("The type of its accumulator", "Give aggregate a DataType after the reason."));
        return aggregate(name, why, (DataType<A>) type, zero, add, retract);
    }

    @Override
    public <A> KeyedState<G, A> aggregate(
            String name, String why, DataType<A> type, A zero, Folder<A, ? super V> add, Folder<A, ? super V> retract) {
        PlannedStream.requireReason("aggregate", why, "order cannot matter and retract undoes add");
        Flow moves = moves(name, View.WHOLE, members.valueType(name));
        return new PlannedState<>(this.<A, V>totals(name, moves, type, zero, add, retract));
    }

    /** Keeps the members themselves, as one map. */
    <K> PlannedState<G, Map<K, V>> entries(String name) {
        DataType<Object> keyType = members.table().keyType();
        DataType<Object> valueType = members.valueType(name);
        return new PlannedState<>(StoredTable.add(
                members.table().draft,
                new LiveTable(name, DataType.mapOf(keyType, valueType)),
                moves(name, View.WHOLE, valueType),
                table -> new SingletonStep(table, keyType, valueType),
                List.of()));
    }

    private StoredTable sumOf(String name, LongMapper<? super V> amount) {
        Flow moves = moves(name, View.<V>map(amount::apply), DataType.LONG, amount);
        return this.<Long, Long>totals(name, moves, DataType.LONG, 0L, Math::addExact, Math::subtractExact);
    }

    private <A, T> StoredTable totals(
            String name, Flow moves, DataType<A> type, A zero, Folder<A, ? super T> add, Folder<A, ? super T> retract) {
        return StoredTable.add(
                members.table().draft,
                new LiveTable(name, type),
                moves,
                table -> new RegroupStep(
                        table, members.table().keyType(), new Constant<>(type, zero), add, retract, gathers),
                List.of(add, retract));
    }

    /** The changes in the members' contributions, keyed by group. */
    private Flow moves(String name, View contribution, DataType<?> type, Serializable... functions) {
        Flow changes = members.then(View.grouping(group, groupType, contribution), InferredType.unknown(), functions)
                .mirrored();
        Node node = new Node.Stateless(name, changes.forward(), ViewSteps.toGroups(groupType), List.of());
        DataType<?> moveType =
                DataType.generic(Entry.class, members.table().keyType(), DataType.generic(Change.class, type));
        return changes.through(members.table().draft.add(node), InferredType.of(moveType))
                .keyed(groupType);
    }
}
