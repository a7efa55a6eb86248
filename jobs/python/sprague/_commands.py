"""A function for each operation of the library. _commands.pyi shows them to editors."""

from ._library import OPERATIONS
from ._operations import function_for

__all__ = list(OPERATIONS)
globals().update({name: function_for(operation) for name, operation in OPERATIONS.items()})
