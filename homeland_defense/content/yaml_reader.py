"""YAML as people type it, checked against a model, with every mistake reported at its line."""

import difflib
import json
from pathlib import Path
from typing import Any, TypeVar, cast, get_args

import yaml
from pydantic import BaseModel, ValidationError

from homeland_defense.content.faults import Faults, Place, as_key
from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to

Model = TypeVar("Model", bound=BaseModel)

MOST_DEPTH = 6
MOST_VALUES = 20_000  # aliases can name a great many in a small file
MOST_LETTERS = 1_000_000
MOST_SHOWN = 100  # mistakes, and letters of a key

_TOO_DEEP = f"values are nested over {MOST_DEPTH} deep"
_PLAINER = {
    "tuple_type": "expected a list, such as [1, 2], or lines that begin with `- `",
    "model_type": "expected keys with values, such as {key: value}",
    "dict_type": "expected keys with values, such as {key: value}",
    "int_parsing": "expected a whole number",
    "float_parsing": "expected a number, such as 1.5",
    "bool_parsing": "expected true or false",
}


class Mistakes(Exception):
    def __init__(self, found: list[tuple[int, str]]) -> None:
        lines = [f"line {line}: {message}" for line, message in sorted(set(found))]
        more = [f"and {len(lines) - MOST_SHOWN} more"] if len(lines) > MOST_SHOWN else []
        super().__init__("\n".join(lines[:MOST_SHOWN] + more))


def read_outline_file(
    path: Path, model: type[Model], what: str, most_bytes: int, used: str = "used", **given: Any
) -> Model:
    """Raises GameError, which calls the file `what` and says that it cannot be `used`."""
    with trying_to(f"read the {what} {path}"), path.open("rb") as file:
        if len(text := file.read(most_bytes + 1)) > most_bytes:
            raise ValueError(f"it is larger than {most_bytes // 1024} KB")
    try:
        return read_outline(text, model, **given)
    except Mistakes as mistakes:
        raise GameError(f"The {what} {path} cannot be {used}:\n{mistakes}") from None


def read_outline(text: bytes, model: type[Model], **given: Any) -> Model:
    """Keys may have any letter case. Values stay text until the model converts them. Raises Mistakes."""
    reader = _Reader()
    try:
        # YAML refuses tabs, and takes a no-break space for a letter.
        typed = text.decode(json.detect_encoding(text)).replace("\xa0", " ").expandtabs(2)
        root = yaml.compose(typed, _ShallowLoader)
    except yaml.MarkedYAMLError as error:
        raise Mistakes(
            [(error.problem_mark.line + 1 if error.problem_mark else 1, str(error.problem))]
        ) from None
    except RecursionError:
        raise Mistakes([(1, _TOO_DEEP)]) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Mistakes([(1, "this is not a YAML text file; save it as UTF-8")]) from None
    if not isinstance(root, yaml.MappingNode):
        raise Mistakes([(1, "expected lines of the form `key: value`")])
    try:
        result = model.model_validate(reader.value(root, ()) | given)
    except ValidationError as invalid:
        explained = [mistake for error in invalid.errors() for mistake in reader.explain(model, error)]
        raise Mistakes(reader.mistakes + reader.at_lines(explained)) from None
    if reader.mistakes:
        raise Mistakes(reader.mistakes)
    return result


class _ShallowLoader(yaml.BaseLoader):
    """PyYAML takes seconds over a few thousand open brackets."""

    def fetch_flow_collection_start(self, token: Any) -> None:
        if self.flow_level > MOST_DEPTH:
            raise Mistakes([(self.line + 1, _TOO_DEEP)])
        super().fetch_flow_collection_start(token)


class _Reader:
    def __init__(self) -> None:
        self.lines: dict[Place, int] = {(): 1}
        self.blocks: dict[Place, int] = {}  # the first line of each text that keeps its lines
        self.values = self.letters = 0
        self.mistakes: list[tuple[int, str]] = []

    def value(self, node: yaml.Node, place: Place) -> Any:
        self.lines.setdefault(place, node.start_mark.line + 1)
        self.values += 1
        if len(place) > MOST_DEPTH:
            raise Mistakes([(self.lines[place], _TOO_DEEP)])
        if self.values + len(self.mistakes) > MOST_VALUES or self.letters > MOST_LETTERS:
            raise Mistakes(
                [(self.lines[place], f"more than {MOST_VALUES:,} values or {MOST_LETTERS:,} letters")]
            )
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*place, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            return self._text(node, place)
        fields = {}
        for key, item in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise Mistakes([(line, "a key must be a word")])
            name = as_key(self._text(key, place))
            if name in fields:
                self.mistakes.append((line, f"{name} is given twice"))
            else:
                self.lines[(*place, name)] = line
                fields[name] = self.value(item, (*place, name))
        return fields

    def _text(self, node: yaml.ScalarNode, place: Place) -> str:
        self.letters += len(node.value)
        if node.style == "|":
            blank = len(node.value) - len(node.value.lstrip())
            self.blocks[place] = node.start_mark.line + 2 + node.value.count("\n", 0, blank)
        return node.value.strip()

    def _line(self, place: Place) -> int:
        if place[:-1] in self.blocks and isinstance(place[-1], int):
            return self.blocks[place[:-1]] + place[-1]
        return self.lines.get(place) or self._line(place[:-1])

    def at_lines(self, found: list[tuple[Place, str]]) -> list[tuple[int, str]]:
        """A wrong value that other parts inherit is reported only where it was written."""
        written = {message for place, message in found if place in self.lines}
        return [(self._line(p), message) for p, message in found if p in self.lines or message not in written]

    def explain(self, model: type[BaseModel], error: Any) -> list[tuple[Place, str]]:
        place, kind = tuple(part for part in error["loc"] if part != "[key]"), error["type"]
        key = next((part for part in reversed(place) if isinstance(part, str)), "")
        about = f"{key}: " if key else ""
        if isinstance(faults := error.get("ctx", {}).get("error"), Faults):
            return [(place + within, about + message) for within, message in faults.found]
        if kind == "extra_forbidden":
            likely = difflib.get_close_matches(key[:MOST_SHOWN], _keys(model, place[:-1]), 1)
            message = f"unknown key {key[:MOST_SHOWN]}" + (f"; did you mean {likely[0]}?" if likely else "")
        elif kind == "missing":
            message = f"{key} is missing" if place[-1] == key else f"{about}it needs more values"
        elif kind == "enum" and (field := _part_at(model, place[:-1]).model_fields.get(key)):
            *others, last = (option.word for option in cast(Any, field.annotation))
            message = f"{about}expected {', '.join(others)} or {last}"
        elif kind == "too_short" and error["input"]:
            return []  # its items were refused, and each has been reported
        else:
            message = about + _PLAINER.get(kind, error["msg"].removeprefix("Value error, "))
        return [(place, message)]


def _part_at(model: Any, place: Place) -> Any:
    for part in place:
        if items := [item for item in get_args(model) if item is not ...]:  # of a list or a mapping
            model = items[-1]
        else:
            model = model.model_fields[part].annotation
        if type(None) in get_args(model):
            model = get_args(model)[0]
    return model


def _keys(model: Any, place: Place) -> list[str]:
    fields = _part_at(model, place).model_fields
    return [
        *fields,
        *(name for field in fields.values() for name in getattr(field.validation_alias, "choices", ())),
    ]
