"""Writing Python values as the text that the library reads."""

from __future__ import annotations

import math
import numbers
import operator
import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._results import Error, digits
from ._table import Table

_LARGEST_LIMIT = 2**64 - 1


class WrongTypeError(Error, TypeError):
    """A keyword does not exist, or its value is of no type that it takes."""


def is_boolean(value: object) -> bool:
    # NumPy's booleans are of another class, with one of these names.
    return type(value).__name__ in ("bool", "bool_")


def is_several(value: object) -> bool:
    is_scalar = isinstance(value, str | bytes) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_scalar


def text(value: Any) -> str:
    """Write one value exactly."""
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Fraction) and value.denominator > 1:
        return f"{digits(value.numerator)}/{digits(value.denominator)}"
    try:
        if not is_boolean(value):
            return digits(operator.index(value))
    except TypeError:
        if isinstance(value, Decimal | numbers.Rational):
            return str(value)
        if isinstance(value, numbers.Real):
            return _decimal(value)
    raise WrongTypeError(f"expected a number or text, but got {type(value).__name__}")


def _decimal(value: Any) -> str:
    """Write a float as the decimal that was typed. One that uses up its digits was rounded."""
    reliable = 12 if getattr(value, "itemsize", 8) >= 8 else 5
    mantissa = str(value).partition("e")[0]
    if len(re.sub(r"\D", "", mantissa).strip("0")) > reliable:
        raise Error(
            f'the float {value} may be rounded; give an int, a Fraction or text like "11/3"'
        )
    return str(value)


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


def lines(data: Any) -> str:
    """Write values, rows, a mapping from keys to values, a table or a data frame as a file."""
    if isinstance(data, Table):
        rows = [data.columns, *(row.values() for row in data)]
    elif hasattr(data, "itertuples"):
        # The labels of a data frame are a heading only if they are names.
        heading = [data.columns] if all(isinstance(name, str) for name in data.columns) else []
        cells = data.astype(object).where(data.notna(), None)
        rows = [*heading, *cells.itertuples(index=False)]
    else:
        data = data.tolist() if hasattr(data, "tolist") else data
        items = data.items() if isinstance(data, Mapping) else data
        rows = [_row(item) for item in items]
    return "".join("\t".join(map(_cell, row)) + "\n" for row in rows)


def _row(item: Any) -> list[Any]:
    """List the cells of an item. A word would be skipped as the title or footer of a file."""
    if isinstance(item, Mapping):
        raise WrongTypeError("a row is a list of values; for named columns, give a data frame")
    cells = list(item) if is_several(item) else [item]
    for cell in cells:
        if isinstance(cell, str) and not re.fullmatch(r"[PN]|-?\d[^\t\n]*", cell):
            raise Error(f"{cell!r} is neither a number nor an outcome")
    if all(cell is None for cell in cells):
        raise Error("a list cannot leave a value out; give a dict, or rows with their keys")
    return cells


def _cell(value: object) -> str:
    if is_boolean(value):
        return str(value).lower()
    return "" if value is None else text(value)


def limit(value: Any, take: int) -> int:
    """Round down what a rule has returned, into the range that the library takes."""
    try:
        number = operator.index(value) if hasattr(value, "__index__") else value
    except TypeError:
        number = value
    try:
        return operator.index(math.floor(min(max(number, 0), _LARGEST_LIMIT)))
    except (TypeError, ValueError):
        raise WrongTypeError(
            f"the rule gives {value!r} for the take {take}, and no number"
        ) from None
