"""Draw mutants at random from all that mutmut's operators can make of the source."""

import random
from pathlib import Path
from typing import NamedTuple

import libcst as cst
from mutmut.mutation.mutators import mutation_operators

FOLDERS = ("src/admiral_ref/rules", "src/admiral_ref/referee")


class Mutant(NamedTuple):
    """A change to a file: the whole lines `before`, which start at `line`, become `after`."""

    path: str
    line: int
    before: list[str]
    after: list[str]

    def apply(self, root: Path) -> str:
        """Return the file's text with the change made."""
        lines = (root / self.path).read_text("utf-8").splitlines(keepends=True)
        lines[self.line - 1 : self.line - 1 + len(self.before)] = self.after
        return "".join(lines)

    def relocate(self, root: Path) -> "Mutant | None":
        """Find the same lines in today's file, as near as can be to where they were. Return None if they are gone."""
        file = root / self.path
        lines = file.read_text("utf-8").splitlines(keepends=True) if file.exists() else []
        starts = [at + 1 for at in range(len(lines)) if lines[at : at + len(self.before)] == self.before]
        return self._replace(line=min(starts, key=lambda start: abs(start - self.line))) if starts else None

    def __str__(self) -> str:
        diff = [f"-{line}" for line in self.before] + [f"+{line}" for line in self.after]
        return f"{self.path}:{self.line}\n{''.join(diff)}"


class Collector(cst.CSTVisitor):
    """Apply every operator to every node.

    mutmut's own visitor skips decorated functions, and its runner skips all code outside a function.
    Many rules live in such places.
    """

    def __init__(self) -> None:
        self.changes: list[tuple[cst.CSTNode, cst.CSTNode]] = []
        self.in_types = 0
        self.type_depth = 0

    def on_visit(self, node: cst.CSTNode) -> bool:
        if is_only_for_types(node):
            self.type_depth += 1
        changes = [
            (node, new) for kind, _, mutate in mutation_operators if isinstance(node, kind) for new in mutate(node)
        ]
        if self.type_depth:
            self.in_types += len(changes)
        else:
            self.changes += changes
        return True

    def on_leave(self, original_node: cst.CSTNode) -> None:
        if is_only_for_types(original_node):
            self.type_depth -= 1


def is_only_for_types(node: cst.CSTNode) -> bool:
    if isinstance(node, cst.If):
        return isinstance(node.test, cst.Name) and node.test.value == "TYPE_CHECKING" and not node.orelse
    return isinstance(node, cst.Annotation)


def as_mutant(path: str, module: cst.Module, old: cst.CSTNode, new: cst.CSTNode) -> Mutant:
    """Turn a change of one node into a change of whole lines."""
    before, after = (each.code.splitlines(keepends=True) for each in (module, module.deep_replace(old, new)))
    while len(before) > 1 and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    start = 0
    while start < min(len(before) - 1, len(after)) and before[start] == after[start]:
        start += 1
    return Mutant(path, start + 1, before[start:], after[start:])


def draw(root: Path, count: int, seed: int) -> tuple[list[Mutant], int, int]:
    """Return the mutants drawn, how many they were drawn from, and how many were kept out as changing only types."""
    changes, in_types = [], 0
    for file in sorted(file for folder in FOLDERS for file in (root / folder).rglob("*.py")):
        module, collector = cst.parse_module(file.read_text("utf-8")), Collector()
        module.visit(collector)
        changes += [(file.relative_to(root).as_posix(), module, *change) for change in collector.changes]
        in_types += collector.in_types
    drawn = random.Random(seed).sample(changes, min(count, len(changes)))
    return [as_mutant(*change) for change in drawn], len(changes), in_types
