"""YAML as people type it, checked against a model, with every mistake reported at its line."""

import difflib
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]

MOST_DEPTH = 6
MOST_VALUES = 20_000  # aliases can name a great many in a small file


class Mistakes(Exception):
    def __init__(self, found: list[tuple[int, str]]) -> None:
        super().__init__("\n".join(f"line {line}: {message}" for line, message in sorted(found)))


def read_outline(text: bytes, model: type[Model], **given: Any) -> Model:
    """Keys may have any letter case. Values stay text until the model converts them. Raises Mistakes."""
    reader = _Reader()
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise Mistakes(
            [(error.problem_mark.line + 1 if error.problem_mark else 1, str(error.problem))]
        ) from None
    except (yaml.YAMLError, RecursionError):
        raise Mistakes([(1, "this is not a YAML text file; save it as UTF-8")]) from None
    if not isinstance(root, yaml.MappingNode):
        raise Mistakes([(1, "expected lines of the form `key: value`")])
    try:
        result = model.model_validate(reader.value(root, ()) | given)
    except ValidationError as invalid:
        raise Mistakes(
            reader.mistakes + [reader.explain(model, error) for error in invalid.errors()]
        ) from None
    if reader.mistakes:
        raise Mistakes(reader.mistakes)
    return result


class _Reader:
    def __init__(self) -> None:
        self.lines: dict[Place, int] = {(): 1}
        self.mistakes: list[tuple[int, str]] = []

    def value(self, node: yaml.Node, place: Place) -> Any:
        self.lines.setdefault(place, node.start_mark.line + 1)
        if len(place) > MOST_DEPTH or len(self.lines) > MOST_VALUES:
            raise Mistakes(
                [(self.lines[place], f"more than {MOST_VALUES} values, or nested over {MOST_DEPTH} deep")]
            )
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*place, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            return node.value.strip()
        fields = {}
        for key, item in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise Mistakes([(line, "a key must be a word")])
            name = "_".join(key.value.lower().replace("-", " ").split())
            if name in fields:
                self.mistakes.append((line, f"{name} is given twice"))
            else:
                self.lines[(*place, name)] = line
                fields[name] = self.value(item, (*place, name))
        return fields

    def explain(self, model: type[BaseModel], error: Any) -> tuple[int, str]:
        place = error["loc"]
        line = next(
            self.lines[place[:depth]] for depth in range(len(place), -1, -1) if place[:depth] in self.lines
        )
        key = next((part for part in reversed(place) if isinstance(part, str)), "")
        if error["type"] == "extra_forbidden":
            likely = difflib.get_close_matches(key, _keys(model, place[:-1]), 1)
            return line, f"unknown key {key}" + (f"; did you mean {likely[0]}?" if likely else "")
        if error["type"] == "missing":
            return line, f"{key} is missing"
        message = error["msg"].removeprefix("Value error, ")
        return line, f"{key}: {message}" if key else message


def _keys(model: Any, place: Place) -> list[str]:
    for part in place:
        model = get_args(model)[0] if isinstance(part, int) else model.model_fields[part].annotation
    return list(model.model_fields)
