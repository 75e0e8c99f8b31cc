"""Choose which tests to run against a mutant, and in what order."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

from tools.mutants.drawing import Mutant
from tools.mutants.running import Survey

Place = tuple[str, int]
# A test's time counts so many times over, as it is less likely to catch the mutant.
RUNS_THE_LINE, USES_THE_NAME, MAY_DEPEND = 1, 2, 50


def choose(
    mutant: Mutant, root: Path, surveys: dict[str, Survey], seconds: float, catches: Counter[str]
) -> list[tuple[str, list[str]]]:
    """Return the likeliest and quickest tests that fit in so many seconds, in batches by file.

    Among equally likely batches, the files that have caught most mutants of the same source file go first.
    """
    around = statements_around(mutant, root)
    own = lines_of(mutant, around)
    users = [place for place in lines_that_name(around, root) if place not in own]
    in_a_function = any(isinstance(each, ast.FunctionDef) for each in around[:-1])
    candidates = []
    for file, survey in surveys.items():
        running, using = survey.tests_that_ran(own), survey.tests_that_ran(users)
        # What runs at import or for only one test may be remembered, and so bear on any other test of the file.
        remembered = len(running) == 1 or survey.ran_at_import(own)
        for test, cost in survey.seconds.items():
            if in_a_function and test in running:
                candidates.append((RUNS_THE_LINE, cost, file, test))
            elif remembered or test in running:
                candidates.append((USES_THE_NAME if test in using else MAY_DEPEND, cost, file, test))

    batches: dict[tuple[int, str], list[str]] = {}
    for weight, cost, file, test in sorted(candidates, key=lambda each: each[0] * each[1]):
        if cost <= seconds:
            seconds -= cost
            batches.setdefault((weight, file), []).append(test)
    order = sorted(batches, key=lambda key: (key[0], -catches[key[1]]))
    return [(file, batches[weight, file]) for weight, file in order]


def statements_around(mutant: Mutant, root: Path) -> list[ast.stmt]:
    """Return the statements that hold the mutant's first line, from the outermost inwards."""

    def holds(node: ast.stmt) -> bool:
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        return first <= mutant.line <= node.end_lineno

    tree = ast.parse((root / mutant.path).read_text("utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and holds(node)]


def lines_of(mutant: Mutant, around: list[ast.stmt]) -> list[Place]:
    """Return the lines of the innermost statement, without those of its body."""
    first = last = mutant.line
    if around:
        inner = around[-1]
        first = min(first, inner.lineno)
        last = max(last, inner.body[0].lineno - 1 if hasattr(inner, "body") else inner.end_lineno)
    return [(mutant.path, line) for line in range(first, last + 1)]


def lines_that_name(around: list[ast.stmt], root: Path) -> list[Place]:
    """Return the lines of the source that name what the outermost statement defines."""
    name = around and re.match(r"(?:@.*\n)*(?:class |def )?(\w+)", ast.unparse(around[0]))
    return index_of_words(root).get(name[1], []) if name else []


@cache
def index_of_words(root: Path) -> dict[str, list[Place]]:
    index: dict[str, list[Place]] = {}
    for file in (root / "src").rglob("*.py"):
        path = file.relative_to(root).as_posix()
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
            for word in re.findall(r"\w+", line):
                index.setdefault(word, []).append((path, number))
    return index
