"""State as arrays: typed records that Python and compiled code share, and that copy and hash whole."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Protocol, Self, TypeVar, cast, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]

Row = TypeVar("Row", covariant=True)
State = TypeVar("State")


class Table(Protocol[Row]):
    """A NumPy array of records: an index gives one row, a field's name gives a column."""

    @overload
    def __getitem__(self, index: int | tuple[int, int], /) -> Row: ...
    @overload
    def __getitem__(self, field: str, /) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, rows: slice | NDArray[Any], /) -> "Table[Row]": ...
    def __setitem__(self, where: Any, value: Any, /) -> None: ...
    def __iter__(self) -> Iterator[Row]: ...
    def __len__(self) -> int: ...
    def copy(self) -> "Table[Row]": ...


class Grid(Protocol[Row]):
    """The same with two axes."""

    @overload
    def __getitem__(self, index: tuple[int, int], /) -> Row: ...
    @overload
    def __getitem__(self, row: int, /) -> Table[Row]: ...
    @overload
    def __getitem__(self, field: str, /) -> NDArray[Any]: ...
    def __len__(self) -> int: ...


class _Fields(np.void):  # type: ignore[misc]
    """A row whose fields are attributes. `np.record` does the same, and takes ten times as long to read one."""

    def __getattribute__(self: Any, name: str) -> Any:
        return self[name] if name in _attribute(self, "dtype").fields else _attribute(self, name)

    __setattr__: Any = np.void.__setitem__

    @property
    def data(self) -> Any:
        """Numba takes the buffer of this at every call. NumPy's own would first spell out every field's format."""
        return self


_attribute = np.void.__getattribute__


def record_dtype(fields: Mapping[str, Any]) -> np.dtype[Any]:
    """`Annotated[type, format]` names a NumPy format; bools, floats and integers (enums too) need none."""

    def format_of(hint: Any) -> Any:
        if hasattr(hint, "__metadata__"):
            return hint.__metadata__[0]
        return {bool: np.bool_, float: np.float64}.get(hint, np.int64)

    return np.dtype((_Fields, [(name, format_of(hint)) for name, hint in fields.items()]))


class Record:
    """Declares a NumPy record by annotations. Compiled code receives one as a single pointer."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        cls.dtype = record_dtype({name: hint for name, hint in hints.items() if name != "dtype"})

    @classmethod
    def table(cls, *shape: int, **columns: Any) -> Table[Self]:
        rows: Any = np.zeros(shape, cls.dtype)
        for name, column in columns.items():
            rows[name] = column
        return rows

    @classmethod
    def grid(cls, rows: int, columns: int, **fields: Any) -> Grid[Self]:
        return cast(Any, cls.table(rows, columns, **fields))

    @classmethod
    def one(cls, **fields: Any) -> Self:
        return cls.table(1, **fields)[0]


def copy_state(state: State) -> State:
    """Copy an array, a record, or nested named tuples of them."""
    if isinstance(state, tuple):
        return type(state)(*map(copy_state, state))
    duplicate: Any = np.array([state])
    return duplicate[0]


def hash_state(*states: Any) -> str:
    """A fingerprint of arrays, records, and nested tuples of them."""
    digest = hashlib.sha256()
    for state in states:
        digest.update(hash_state(*state).encode() if isinstance(state, tuple) else state.tobytes())
    return digest.hexdigest()
