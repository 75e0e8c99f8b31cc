"""How a value is stored as plain JSON, and read back. A form is spelt out, so no class decides a file's layout."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar, cast

T = TypeVar("T")
K = TypeVar("K", str, int)
W = TypeVar("W", bound=str)


class StoredForm(NamedTuple, Generic[T]):
    """A pair of functions that turn one type of value into plain JSON and back."""

    store: Callable[[T], Any]
    load: Callable[[Any], T]  # it raises on data of another shape


def _unchanged(value: Any) -> Any:
    return value


TEXT: StoredForm[str] = StoredForm(_unchanged, str)
WHOLE: StoredForm[int] = StoredForm(_unchanged, int)
NUMBER: StoredForm[float] = StoredForm(_unchanged, float)
FLAG: StoredForm[bool] = StoredForm(_unchanged, bool)
FRACTION: StoredForm[Fraction] = StoredForm(str, Fraction)


def one_of(words: tuple[W, ...]) -> StoredForm[W]:
    """Return the stored form of a word that must be one of these."""
    return StoredForm(_unchanged, lambda data: words[words.index(data)])


def or_none(form: StoredForm[T]) -> StoredForm[T | None]:
    """Return the stored form of a value that has that form or is None."""
    store, load = form
    return StoredForm(
        lambda value: None if value is None else store(value), lambda data: None if data is None else load(data)
    )


def list_of(form: StoredForm[T]) -> StoredForm[tuple[T, ...]]:
    """Return the stored form of a tuple whose items all have that form."""
    store, load = form
    return StoredForm(lambda values: list(map(store, values)), lambda data: tuple(map(load, data)))


def pair_of(first: StoredForm[Any], second: StoredForm[Any]) -> StoredForm[tuple[Any, Any]]:
    """Return the stored form of a pair whose items have these two forms."""

    def load(data: Any) -> tuple[Any, Any]:
        one, other = data
        return first.load(one), second.load(other)

    return StoredForm(lambda pair: [first.store(pair[0]), second.store(pair[1])], load)


def table_of(key: type[K], form: StoredForm[T]) -> StoredForm[dict[K, T]]:
    """Return the stored form of a dictionary whose values all have that form."""
    return StoredForm(
        lambda values: {str(name): form.store(each) for name, each in values.items()},
        lambda data: {key(name): form.load(each) for name, each in data.items()},
    )


class Fields(Generic[T]):
    """A class's fields under their stored keys. A key that a file lacks takes the field's default."""

    def __init__(
        self, make: Callable[..., T], renamed: dict[str, str] | None = None, rare: str = "", /, **forms: StoredForm[Any]
    ) -> None:
        """Take the form of each stored key. `renamed` gives the field of any whose name in the code is another.

        The keys in `rare` are left out while they have their default, which keeps the lines of a plain game short.
        """
        self.make = make
        self.by_key = {key: ((renamed or {}).get(key, key), form) for key, form in forms.items()}
        self.form: StoredForm[T] = StoredForm(self.store, self.load)
        self._plan = [(key, field, form.store) for key, (field, form) in self.by_key.items()]
        self._usual = [each for each in self._plan if each[0] not in rare.split()]
        unusual = (each for each in self._plan if each not in self._usual)
        self._rare = [(key, field, store, cast(Any, make)._field_defaults[field]) for key, field, store in unusual]

    def store(self, value: T) -> dict[str, Any]:
        """Return the value's fields as JSON under their stored keys, without rare ones that have their default."""
        stored = {key: store(getattr(value, field)) for key, field, store in self._usual}
        for key, field, store, default in self._rare:
            if (each := getattr(value, field)) != default:
                stored[key] = store(each)
        return stored

    def store_changes(self, before: T, after: T) -> dict[str, Any]:
        """Return as JSON, under their stored keys, only the fields that have changed."""
        return {
            key: store(new)
            for key, field, store in self._plan
            if (new := getattr(after, field)) is not (old := getattr(before, field)) and new != old
        }

    def load_fields(self, data: dict[str, Any]) -> dict[str, Any]:
        """Read stored keys and JSON values into the fields' names and values."""
        return {self.by_key[key][0]: self.by_key[key][1].load(each) for key, each in data.items()}

    def load(self, data: dict[str, Any]) -> T:
        """Make an instance from its stored keys and JSON values."""
        return self.make(**self.load_fields(data))


POINT = pair_of(NUMBER, NUMBER)
COUNTDOWNS = list_of(pair_of(TEXT, WHOLE))
