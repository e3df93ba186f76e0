"""Row functions for Weir. The engine keeps their state, and runs them in a companion process per worker."""

from weir._context import RuntimeContext
from weir._functions import BatchFunction, RowFunction
from weir._messages import ExtendedMessage, Keyed, Message, MessageBuilder, Timer, Visit
from weir._output import OutputCollector
from weir._payload import Payload, PayloadBuilder
from weir._pipeline import Pipeline
from weir._state import ExternalStateAccessor, ReadOnlyExternalStateError, StateAccessor
from weir._yson import Attributed

__all__ = [
    "Attributed",
    "BatchFunction",
    "ExtendedMessage",
    "ExternalStateAccessor",
    "Keyed",
    "Message",
    "MessageBuilder",
    "OutputCollector",
    "Payload",
    "PayloadBuilder",
    "Pipeline",
    "ReadOnlyExternalStateError",
    "RowFunction",
    "RuntimeContext",
    "StateAccessor",
    "Timer",
    "Visit",
]
