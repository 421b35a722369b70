"""Turning Python values into a request to the library, and its answer into results."""

from __future__ import annotations

import functools
import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from . import _native
from ._results import Error, Figure, Report, digits
from ._table import Table

_RESULTS: dict[str, Callable[..., Any]] = {
    "report": Report,
    "table": Table,
    "figure": Figure,
    "text": str,
}


class WrongTypeError(Error, TypeError):
    """A keyword does not exist, or its value is of no type that it takes."""


def text(value: Any) -> str:
    """Write one value as the library reads it."""
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    try:
        if not isinstance(value, bool):
            return digits(operator.index(value))
    except TypeError:
        if isinstance(value, numbers.Real | Decimal):
            return str(value)
    raise WrongTypeError(f"expected a number or text, but got {type(value).__name__}")


def is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def listed(value: Any) -> str | None:
    """Write a value, or the items of a list, with the brackets of any lists inside it."""
    if not is_several(value):
        return None if value is None else text(value)
    # The space keeps a comma from being read as a thousands separator.
    return ", ".join(f"[{listed(item)}]" if is_several(item) else text(item) for item in value)


def ranged(value: Any) -> str | None:
    """Write a range of consecutive numbers by its ends, and anything else as `listed` does."""
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    return listed(value)


def words(value: Any) -> list[str]:
    """Write a value as one word, a list as a word for each item, and a mapping as NAME=VALUE."""
    if isinstance(value, Mapping):
        return [f"{name}={ranged(item)}" for name, item in value.items()]
    return [word for item in value for word in words(item)] if is_several(value) else [text(value)]


def lines(rows: Iterable[Any]) -> str:
    return "".join(" ".join(words(row)) + "\n" for row in rows)


def keywords(options: Mapping[str, Any]) -> list[tuple[str, object]]:
    """List each flag with one value. A keyword that is None or False is left out."""
    found: list[tuple[str, object]] = []
    names: list[str] = []
    for keyword, value in options.items():
        flag = keyword.rstrip("_").replace("_", "-")
        # NumPy's booleans are of another class, with one of these names.
        if type(value).__name__ in ("bool", "bool_") or value is None:
            found += [(flag, True)] if value else []
            continue
        if flag == "size" and is_several(value):
            value = "x".join(words(value))
        items = list(value) if is_several(value) and not isinstance(value, Mapping) else [value]
        if not items and flag in ("k", "rule"):
            raise Error(f"`{keyword}` is an empty list")
        for item in items:
            if flag != "rule" or not callable(item):
                found += [(flag, word) for word in words(item)]
                continue
            name = getattr(item, "__name__", "rule").strip("<>")
            found.append((flag, (f"{name}{names.count(name) or ''}(t)", item)))
            names.append(name)
    return found


def progress_of(given: Any) -> Callable[[float], object] | None:
    """Return the callback for `progress`. A bar is moved to the same share of its total."""
    bar = getattr(given, "__self__", given)
    if not all(hasattr(bar, name) for name in ("update", "total", "n")):
        if given is not None and not callable(given):
            raise WrongTypeError("`progress` takes a function of the share done, or a tqdm bar")
        return given  # type: ignore[no-any-return]
    bar.total = bar.total or 100
    return lambda share: bar.update(round(share * bar.total, 2) - bar.n)


@functools.cache
def flags_of_commands() -> dict[str, list[str]]:
    return {" ".join(command): flags for command, flags in _native.keywords()}


def require_known(options: Iterable[str], flags: Iterable[str]) -> None:
    known = {"from_" if flag == "from" else flag.replace("-", "_") for flag in flags} - {"help"}
    for keyword in set(options) - known:
        raise WrongTypeError(f"there is no keyword `{keyword}`; give {', '.join(sorted(known))}")


def run(
    command: str,
    arguments: Sequence[object],
    options: Mapping[str, Any],
    given: str | None = None,
    **more: Any,
) -> Any:
    """Run a command, and return its result. `given` is what it reads for the file "-"."""
    options = {**options, **more}
    flags = flags_of_commands()[command]
    progress = progress_of(options.pop("progress", None))
    files = "overwrite" in flags and options.pop("files", False)
    require_known(options, flags)
    if is_several(options.get("compare")):
        if given is not None:
            raise Error("give `compare` a file here, as the input is given as values already")
        given, options["compare"] = lines(options["compare"]), "-"
    found, notes, holds = _native.call(
        command.split(), words(arguments), keywords(options), given or "", bool(files), progress
    )
    results = [(name, _RESULTS[kind](*parts)) for name, kind, parts in found]
    result, *others = [result for name, result in results if name is None] or [None]
    if isinstance(result, Report | Table):
        result.notes, result.holds = notes, holds
        result.figure = others[0] if others else None
        result.files = {name: file for name, file in results if name is not None}
    elif not holds:
        raise Error("a check failed; leave out `format` and `out` to get the report")
    return result


#: This is `run` for a command that always gives a report.
report: Callable[..., Report] = run


def draw(
    command: str,
    arguments: Sequence[object],
    options: Mapping[str, Any],
    given: str | None = None,
    **more: Any,
) -> Figure:
    """Run a command that draws. It writes a file only if `out` names one."""
    figure: Figure = run(command, arguments, options, given, out=options.get("out") or True, **more)
    return figure
