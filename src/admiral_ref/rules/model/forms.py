"""How a value is stored as plain JSON, and read back. A form is spelt out, so no class decides a file's layout."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar, cast

T = TypeVar("T")
K = TypeVar("K", str, int)
W = TypeVar("W", bound=str)


class Form(NamedTuple, Generic[T]):
    store: Callable[[T], Any]
    load: Callable[[Any], T]  # it raises on data of another shape


def _as_it_is(value: Any) -> Any:
    return value


TEXT: Form[str] = Form(_as_it_is, str)
WHOLE: Form[int] = Form(_as_it_is, int)
NUMBER: Form[float] = Form(_as_it_is, float)
FLAG: Form[bool] = Form(_as_it_is, bool)
FRACTION: Form[Fraction] = Form(str, Fraction)


def one_of(words: tuple[W, ...]) -> Form[W]:
    return Form(_as_it_is, lambda data: words[words.index(data)])


def or_none(form: Form[T]) -> Form[T | None]:
    store, load = form
    return Form(
        lambda value: None if value is None else store(value), lambda data: None if data is None else load(data)
    )


def list_of(form: Form[T]) -> Form[tuple[T, ...]]:
    store, load = form
    return Form(lambda values: list(map(store, values)), lambda data: tuple(map(load, data)))


def pair_of(first: Form[Any], second: Form[Any]) -> Form[tuple[Any, Any]]:
    def load(data: Any) -> tuple[Any, Any]:
        one, other = data
        return first.load(one), second.load(other)

    return Form(lambda pair: [first.store(pair[0]), second.store(pair[1])], load)


def table_of(key: type[K], form: Form[T]) -> Form[dict[K, T]]:
    return Form(
        lambda values: {str(name): form.store(each) for name, each in values.items()},
        lambda data: {key(name): form.load(each) for name, each in data.items()},
    )


class Fields(Generic[T]):
    """A class's fields under their stored keys. A key that a file lacks takes the field's default."""

    def __init__(
        self, make: Callable[..., T], renamed: dict[str, str] | None = None, rare: str = "", /, **forms: Form[Any]
    ) -> None:
        """`renamed` gives the field of each stored key whose name in the code is another.

        The keys in `rare` are left out while they have their default, which keeps the lines of a plain game short.
        """
        self.make = make
        self.by_key = {key: ((renamed or {}).get(key, key), form) for key, form in forms.items()}
        self.form: Form[T] = Form(self.store, self.load)
        self._plan = [(key, field, form.store) for key, (field, form) in self.by_key.items()]
        self._usual = [each for each in self._plan if each[0] not in rare.split()]
        self._rare = [
            (*each, cast(Any, make)._field_defaults[each[1]]) for each in self._plan if each not in self._usual
        ]

    def store(self, value: T) -> dict[str, Any]:
        stored = {key: store(getattr(value, field)) for key, field, store in self._usual}
        for key, field, store, default in self._rare:
            if (each := getattr(value, field)) != default:
                stored[key] = store(each)
        return stored

    def store_changes(self, before: T, after: T) -> dict[str, Any]:
        return {
            key: store(new)
            for key, field, store in self._plan
            if (new := getattr(after, field)) is not (old := getattr(before, field)) and new != old
        }

    def load_fields(self, data: dict[str, Any]) -> dict[str, Any]:
        return {self.by_key[key][0]: self.by_key[key][1].load(each) for key, each in data.items()}

    def load(self, data: dict[str, Any]) -> T:
        return self.make(**self.load_fields(data))


POINT = pair_of(NUMBER, NUMBER)
COUNTDOWNS = list_of(pair_of(TEXT, WHOLE))
