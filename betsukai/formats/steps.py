"""Steps as JSON. A place is `[kind, row, column]`, counted from 0."""

from typing import Any

from betsukai.errors import InputError
from betsukai.model.numbers import mark_spelt
from betsukai.model.places import Place
from betsukai.model.steps import Fix, Link, Step


def step_fields(step: Step) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "rule": step.rule,
        "text": step.text,
        "rests_on": step.rests_on,
        "fixes": [fix_fields(fix) for fix in step.fixes],
    }
    if step.assumption:
        fields["assumption"] = fix_fields(step.assumption)
        fields["chain"] = [step_fields(link) for link in step.chain]
    if step.candidates:
        fields["candidates"] = [*map(fix_fields, step.candidates)]
    if step.links:
        fields["links"] = [
            {"ends": [[*map(fix_fields, end)] for end in (first, second)], "strong": is_strong}
            for first, second, is_strong in step.links
        ]
    return fields


def steps_from(items: Any) -> tuple[Step, ...]:
    try:
        return tuple(map(_step_from, items))
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise InputError('"steps" is not a list of steps') from None


def fix_fields(fix: Fix) -> dict[str, Any]:
    return {"at": fix.place, "is" if fix.holds else "is_not": fix.written}


def _step_from(fields: dict[str, Any]) -> Step:
    assumption = fields.get("assumption")
    return Step(
        fields["rule"],
        fields["text"],
        tuple(Place(*place) for place in fields["rests_on"]),
        tuple(map(_fix_from, fields["fixes"])),
        assumption and _fix_from(assumption),
        tuple(map(_step_from, fields.get("chain", ()))),
        tuple(map(_fix_from, fields.get("candidates", ()))),
        tuple(map(_link_from, fields.get("links", ()))),
    )


def _link_from(fields: dict[str, Any]) -> Link:
    first, second = (tuple(map(_fix_from, end)) for end in fields["ends"])
    return Link(first, second, fields["strong"])


def _fix_from(fields: dict[str, Any]) -> Fix:
    holds = "is" in fields
    return Fix(Place(*fields["at"]), mark_spelt(fields["is" if holds else "is_not"]), holds)
