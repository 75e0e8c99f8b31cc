"""What the rules answer: codes with figures. Only the views make sentences of them."""

from typing import Any, NamedTuple


class Fact(NamedTuple):
    """One thing that happened. Figures are plain JSON values, because saved games keep them."""

    code: str
    figures: dict[str, Any]


def fact(code: str, /, **figures: Any) -> Fact:
    return Fact(code, figures)


class Refusal(Exception):
    """An order that cannot be carried out.

    The key is the stable code, with a suffix after a dot where one code has several wordings.
    """

    def __init__(self, key: str, /, **figures: Any) -> None:
        super().__init__(key)
        self.key = key
        self.figures = figures
        self.notes: tuple[Fact, ...] = ()

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    def noting(self, *notes: Fact) -> "Refusal":
        self.notes += notes
        return self
