"""A formula's text to its terms."""

import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from typing import Any, NamedTuple

from admiral_ref.rules.model.formulas import terms
from admiral_ref.rules.model.formulas.figures import may_be_a_fraction, stands_for_a_word
from admiral_ref.rules.model.formulas.terms import Choice, Constant, Figure, Operation, Term, Value, Word
from admiral_ref.rules.model.settings import Dice

LONGEST, MOST_DICE, MOST_FACES, DEEPEST = 500, 20, 100, 30
_TOKEN = re.compile(
    r"""(?P<dice>[0-9]*[dD][0-9]+(?!\w))
    |(?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)
    |(?P<sign><=|>=|<>|!=|==|(?<=[0-9)])[xX](?=[0-9(]))
    |(?P<name>[^\W\d]\w*)
    |(?P<word>"[^"]*"|“[^”]*”|'[^']*')
    |(?P<other>\S)""",
    re.VERBOSE,
)
_SPELLINGS = {"x": "*", "×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "<>", "!=": "<>", "==": "="}
_YES, _NO = Constant(True), Constant(False)


def _divide(one: Value, other: Value) -> Value:
    return Fraction(one, other) if one % other else one // other


COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS |= {"=": operator.eq, "<>": operator.ne}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": _divide}
_NOT, _COMPARING, _SIGNED = 3, 4, 7
_BINDING = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, _COMPARING), "+": 5, "-": 5, "*": 6, "/": 6}
_ROUNDINGS: dict[str, Callable[[Value], int]] = {
    "up": ceil,
    "down": floor,
    "nearest": lambda number: (2 * number + 1) // 2,
}
# The functions that count a critical, a damage step or a marker, with the start of their figure's name.
_COUNTING = {"has": "has:", "attacker_has": "has:", "target_has": "target_has:"}
_LACKING = {"attacker_lacks": "has:", "target_lacks": "target_has:"}
FUNCTIONS = (*_ROUNDINGS, "min", "max", "abs", "if", *_COUNTING, *_LACKING)
KEYWORDS = ("and", "or", "not", "yes", "no", "x")


class Unreadable(ValueError):
    """A formula that cannot be read. The wording `formula.PROBLEM` says why."""

    def __init__(self, problem: str, **figures: Any) -> None:
        self.problem, self.figures = problem, figures


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens_of(text: str) -> list[Token]:
    """Split a formula into tokens, or raise `Unreadable` if it is too long."""
    if len(text) > LONGEST:
        raise Unreadable("too_long", limit=LONGEST)
    return [Token(found.lastgroup or "", found[0], found.start()) for found in _TOKEN.finditer(text)]


class Parser:
    """Reads one formula. `meanings` has our name for each name or quoted word that was typed otherwise."""

    def __init__(self, text: str, meanings: Mapping[str, str], tables: Mapping[str, terms.Table]) -> None:
        self._tokens, self._meanings, self._tables = tokens_of(text), meanings, tables
        self._at = self._depth = 0
        # As in an Italian spreadsheet, where a comma is a decimal mark.
        self._has_semicolons = any(each.text == ";" for each in self._tokens)
        self._in_a_list = self._mixes_commas = self.may_overflow_or_divide_by_zero = False
        self.places: list[tuple[int, int, str, Term]] = []  # each name, die and table: where it is, and its label

    def read(self) -> Term:
        """Parse the whole formula into a term, or raise `Unreadable`, as any method here may."""
        self._take_if("=")
        term = self._number(self._expression(0))
        if self._at < len(self._tokens):
            raise self._unexpected()
        if term.dice > MOST_DICE:
            raise Unreadable("too_many_dice", limit=MOST_DICE)
        return term

    def _key(self) -> str:
        """Return the next token as we spell it, or "" at the end."""
        if self._at == len(self._tokens):
            return ""
        text = self._tokens[self._at].text
        key = self._meanings.get(text, text.lower())
        return _SPELLINGS.get(key, key)

    def _take_if(self, *keys: str) -> bool:
        """Step past the next token if it is one of these and not a quoted word, and say whether it was."""
        found = self._key() in keys and self._tokens[self._at].kind != "word"
        self._at += found
        return found

    def _unexpected(self) -> Unreadable:
        if self._at == len(self._tokens):
            return Unreadable("unfinished")
        return Unreadable("unexpected", word=self._tokens[self._at].text)

    @staticmethod
    def _number(term: Term) -> Term:
        """Return the term as it is, or raise `Unreadable` if it is a word."""
        if term.is_word:
            raise Unreadable("word_as_number")
        return term

    def _expression(self, binding: int) -> Term:
        """Read terms for as long as the signs between them bind more tightly than `binding`."""
        self._depth += 1
        if self._depth > DEEPEST:
            raise Unreadable("too_deep", limit=DEEPEST)
        term, has_compared = self._operand(), False
        while (tightness := _BINDING.get(sign := self._key(), 0)) > binding and self._take_if(sign):
            if has_compared and tightness == _COMPARING:
                raise Unreadable("chained")
            term, has_compared = self._joined(term, sign, self._expression(tightness)), tightness == _COMPARING
        self._depth -= 1
        return term

    def _joined(self, one: Term, sign: str, other: Term) -> Term:
        """Return the term for `one sign other`, or raise `Unreadable` if the two cannot be joined so."""
        if one.is_word and other.is_word and sign in ("=", "<>"):
            word, rest = (one, other) if isinstance(one, Word) else (other, one)
            if not isinstance(word, Word):
                return Operation(COMPARISONS[sign], one, other)
            same = IsWord(rest, word)
            return same if sign == "=" else Operation(operator.not_, same)
        one, other = self._number(one), self._number(other)
        if sign in ("and", "or"):
            truth = Operation(bool, other)
            return Choice(one, truth, _NO) if sign == "and" else Choice(one, _YES, truth)
        if sign in COMPARISONS:
            if isinstance(one, Figure) and one.name == "faces" and isinstance(other, terms.Throw):
                raise Unreadable("die_as_faces", faces=other.thrown.faces)
            return Operation(COMPARISONS[sign], one, other)
        if sign == "*" or (sign == "/" and not (isinstance(other, Constant) and other.number >= 1)):
            self.may_overflow_or_divide_by_zero = True
        return Operation(_ARITHMETIC[sign], one, other, is_whole=sign != "/" and one.is_whole and other.is_whole)

    def _operand(self) -> Term:
        """Read one operand, with any `not` or sign before it, or raise `Unreadable`."""
        if self._take_if("not"):
            return Operation(operator.not_, self._number(self._expression(_NOT)))
        if (sign := self._key()) in ("+", "-") and self._take_if(sign):
            term = self._number(self._expression(_SIGNED))
            return Operation(operator.neg, term, is_whole=term.is_whole) if sign == "-" else term
        if self._take_if("("):
            (term,) = self._bracketed(is_a_list=False)
            return term
        key, token = self._key(), self._tokens[self._at] if self._key() else None
        if token is None or token.kind in ("sign", "other") or (token.kind == "name" and key in _BINDING):
            raise self._unexpected()
        self._at += 1
        if token.kind == "number":
            return Constant(terms.exact(token.text + self._decimals_after_a_comma(token)))
        if token.kind == "word":
            typed = token.text[1:-1].strip().casefold()
            return Word(self._meanings.get(token.text, typed), typed)
        if key in ("yes", "no"):
            return _YES if key == "yes" else _NO
        if token.kind == "name" and self._take_if("("):
            return self._call(token, key)
        term = self._throw(token) if token.kind == "dice" else _figure(key)
        self.places.append((token.start, token.end, token.text, term))
        return term

    def _decimals_after_a_comma(self, number: Token) -> str:
        """Take the `,5` of `0,5` wherever a comma can mean nothing else, and return it as `.5`."""
        if "." in number.text or (self._in_a_list and not self._has_semicolons) or not self._is_comma_in_a_figure():
            return ""
        self._at += 2
        return "." + self._tokens[self._at - 1].text

    def _is_comma_in_a_figure(self) -> bool:
        """Say whether the next token is a comma with a digit hard against it on each side."""
        if self._key() != "," or self._at + 1 == len(self._tokens):
            return False
        before, _, after = self._tokens[self._at - 1 : self._at + 2]
        return before.kind == after.kind == "number" and after.text.isdigit() and after.start == before.end + 1

    @staticmethod
    def _throw(token: Token) -> Term:
        """Return the term for dice such as `2d6`, or raise `Unreadable` if there are no such dice."""
        number, faces = (int(each or 1) for each in token.text.lower().split("d"))
        if not (number and 2 <= faces <= MOST_FACES):
            raise Unreadable("no_such_die", word=token.text, limit=MOST_FACES)
        return terms.Throw(Dice(number, faces))

    def _bracketed(self, *, is_a_list: bool) -> list[Term]:
        """Read the terms after an opening bracket that has been taken. Raise `Unreadable` if it is not closed."""
        outside, self._in_a_list = self._in_a_list, is_a_list
        found, tight = [self._expression(0)], list[bool]()
        while is_a_list and self._key() == (";" if self._has_semicolons else ","):
            tight.append(self._is_comma_in_a_figure())
            self._at += 1
            found.append(self._expression(0))
        if not self._take_if(")"):
            raise self._unexpected()
        self._in_a_list, self._mixes_commas = outside, len(set(tight)) > 1
        return found

    def _call(self, token: Token, name: str) -> Term:
        """Read a function's or a table's arguments and return its term, or raise `Unreadable`."""
        if name not in self._tables and name not in FUNCTIONS:
            raise Unreadable("unknown_function", word=token.text)
        outer = len(self.places)
        given = self._bracketed(is_a_list=True)
        label, end = token.text, self._tokens[self._at - 1].end
        term: Term
        if name in self._tables:
            if tuple(each.is_word for each in given) != self._tables[name].keys_are_words:
                raise Unreadable("table_keys", word=label, count=len(self._tables[name].keys_are_words))
            shown: Term
            term = shown = terms.Lookup(self._tables[name], *given)
        elif name in _COUNTING or name in _LACKING:
            if len(given) > 1 or not isinstance(given[0], Word):
                raise Unreadable("needs_a_word", word=label)
            shown, label = _figure((_COUNTING | _LACKING)[name] + given[0].number), given[0].number
            term = Operation(operator.not_, shown) if name in _LACKING else shown
            shown, label = (term, token.text) if name in _LACKING else (shown, label)
        else:
            return self._function(token, name, given)
        self.places[outer:] = [(token.start, end, label, shown)]
        return term

    def _function(self, token: Token, name: str, given: list[Term]) -> Term:
        """Return the term for `if`, `min`, `max`, `abs` or a rounding. Raise `Unreadable` for wrong arguments."""
        count = 3 if name == "if" else max(2, len(given)) if name in ("min", "max") else 1
        if len(given) != count:
            raise Unreadable("arguments", word=token.text, count=count)
        if name == "if":
            branches = given[1:] if given[1].is_word and given[2].is_word else map(self._number, given[1:])
            return Choice(self._number(given[0]), *branches)
        is_whole = all(self._number(each).is_whole for each in given)
        if name in _ROUNDINGS or name == "abs":
            return Operation(_ROUNDINGS.get(name, abs), given[0], is_whole=is_whole or name in _ROUNDINGS)
        if self._mixes_commas:
            raise Unreadable("decimal_comma", word=token.text)
        pick = min if name == "min" else max
        return reduce(lambda one, other: Operation(pick, one, other, is_whole=is_whole), given)


class IsWord(Operation):
    """Whether a term is a certain word, in either language."""

    def __init__(self, term: Term, word: Word) -> None:
        super().__init__(word.forms.__contains__, term)
        self.word = word


def _figure(name: str) -> Term:
    return Figure(name, is_word=stands_for_a_word(name), is_whole=not may_be_a_fraction(name))
