"""A reply as an API or a trainer hands it over: in a response, or as the messages of a chat."""

from typing import Any

from betsukai.errors import InputError

# Where an API's response has its text, from the outside in.
_WRAPPERS = ("body", "choices", "message", "content", "text")


def unwrapped(value: Any) -> Any:
    """The text of a response, or of the last message of a chat. Anything else is an answer."""
    while True:
        if isinstance(value, list) and value and _is_wrapper(value[-1]):
            if "role" not in value[-1] and sum(map(_is_wrapper, value)) > 1:
                raise InputError("it has several replies; give them one at a time")
            value = value[-1]
        if not _is_wrapper(value):
            return value
        if value.get("role", "assistant") != "assistant":
            raise InputError("its last message is not the assistant's")
        value = next(value[name] for name in _WRAPPERS if name in value)


def _is_wrapper(value: Any) -> bool:
    return isinstance(value, dict) and any(name in value for name in _WRAPPERS)
