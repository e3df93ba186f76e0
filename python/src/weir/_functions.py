"""The two kinds of function, and how a batch is put through one."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from sys import getrefcount
from typing import Any

from weir._batch import Batch
from weir._context import RuntimeContext
from weir._messages import ExtendedMessage, Keyed, Timer, Visit
from weir._output import OutputCollector


class RowFunction(ABC):
    """Is called for each message, timer and visit."""

    @abstractmethod
    def on_message(self, message: ExtendedMessage, output: OutputCollector, ctx: RuntimeContext) -> None: ...

    def on_timer(self, timer: Timer, output: OutputCollector, ctx: RuntimeContext) -> None:  # noqa: B027
        """Does nothing, unless overridden."""

    def on_visit(self, visit: Visit, output: OutputCollector, ctx: RuntimeContext) -> None:  # noqa: B027
        """Does nothing, unless overridden."""


class BatchFunction(ABC):
    """Is called for lists, which mix keys and are never empty."""

    @abstractmethod
    def on_messages(self, messages: list[ExtendedMessage], output: OutputCollector, ctx: RuntimeContext) -> None: ...

    def on_timers(self, timers: list[Timer], output: OutputCollector, ctx: RuntimeContext) -> None:  # noqa: B027
        """Does nothing, unless overridden."""

    def on_visits(self, visits: list[Visit], output: OutputCollector, ctx: RuntimeContext) -> None:  # noqa: B027
        """Does nothing, unless overridden."""


Callback = Callable[[Any, OutputCollector, RuntimeContext], None]
Function = RowFunction | BatchFunction | Callback


class Caller:
    """Calls a function for a batch's messages, then its timers, then its visits."""

    def __init__(self, function: Function) -> None:
        self.item: int | None = None
        """After an exception, the item that a row function was called for."""
        self._callbacks: Sequence[Callback]
        if isinstance(function, RowFunction):
            self._takes_lists = False
            self._callbacks = function.on_message, function.on_timer, function.on_visit
        elif isinstance(function, BatchFunction):
            self._takes_lists = True
            self._callbacks = function.on_messages, function.on_timers, function.on_visits
        else:
            self._takes_lists = _first_parameter(function) == "messages"
            self._callbacks = (function,)
        for callback in self._callbacks:
            _refuse_if_lazy(callback)

    def process(self, batch: Batch) -> None:
        """Puts the results, the timers and the changes of state in the batch."""
        self.item = None
        ctx = RuntimeContext(batch)
        call = self._call_for_all if self._takes_lists else self._call_for_each
        kinds = ExtendedMessage, Timer, Visit
        for callback, kind, items in zip(self._callbacks, kinds, _items_by_kind(batch), strict=False):
            if items:
                call(callback, kind, items, ctx)
        batch.changes = [ctx._changes(state) for state in batch.signature.states]

    @staticmethod
    def _call_for_all(callback: Callback, kind: type[Keyed], items: Sequence[int], ctx: RuntimeContext) -> None:
        batch = ctx._batch
        arguments = [kind() for _ in items]
        for keyed, item in zip(arguments, items, strict=True):
            keyed._batch = batch
            keyed._item = item
        callback(arguments, OutputCollector(batch, items), ctx)

    def _call_for_each(self, callback: Callback, kind: type[Keyed], items: Sequence[int], ctx: RuntimeContext) -> None:
        batch = ctx._batch
        output = OutputCollector(batch, items[:1])
        keyed = kind()
        keyed._batch = batch
        unshared = getrefcount(keyed)
        try:
            for item in items:
                if getrefcount(keyed) != unshared:  # unless the function has kept it, one object serves every item
                    keyed = kind()
                    keyed._batch = batch
                keyed._item = output._first = item
                callback(keyed, output, ctx)
        except Exception:
            self.item = output._first
            raise


def _first_parameter(function: Callback) -> str | None:
    if inspect.isclass(function) or not callable(function):
        raise TypeError(f"{function!r} is neither a function nor an instance of RowFunction or BatchFunction.")
    return next(iter(inspect.signature(function).parameters), None)


def _refuse_if_lazy(function: Callback) -> None:
    kinds = inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction
    if any(is_kind(called) for is_kind in kinds for called in (function, type(function).__call__)):
        raise TypeError(f"{function!r} would never run. Write a plain function, which calls output.add_message.")


def _items_by_kind(batch: Batch) -> list[Sequence[int]]:
    signature, streams = batch.signature, batch.item_streams
    if batch.message_count == len(streams):
        return [range(len(streams))]
    kinds: list[list[int]] = [[], [], []]
    for item, stream in enumerate(streams):
        kinds[(stream >= signature.first_timer) + (stream >= signature.first_visitor)].append(item)
    return [*kinds]
