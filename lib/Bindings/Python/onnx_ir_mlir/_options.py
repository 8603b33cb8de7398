"""Spells keyword arguments as the options of passes, and as the flags of programs."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Path: TypeAlias = str | os.PathLike[str]
Option: TypeAlias = bool | int | Path | Sequence[str] | None


def _spell(value: Option) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, list | tuple):
        return ",".join(f"{{{item}}}" for item in value)
    return str(value)


def _given(options: Mapping[str, Option]) -> list[tuple[str, str]]:
    return [(key.replace("_", "-"), _spell(value)) for key, value in options.items() if value not in (None, [], ())]


def spell_pass(name: str, options: Mapping[str, Option]) -> str:
    """Braces keep the spaces and commas of a value from ending it."""
    return name + "{" + " ".join(f"{key}={{{value}}}" for key, value in _given(options)) + "}"


def spell_flags(options: Mapping[str, Option]) -> list[str]:
    return [f"--{key}={value}" for key, value in _given(options)]
