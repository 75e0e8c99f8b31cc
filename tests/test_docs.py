"""The manual's commands, output and files are true."""

import doctest
import re
import shlex
import shutil
from typing import get_args

import pytest

from admiral_ref.orders import vocabulary
from admiral_ref.rules.facts.words import RefusalCode
from support import ROOT, admiral, write
from tools.command_reference import PAGE, reference

DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md"), *(ROOT / "data").rglob("*.md")])
GUIDE = sorted((DOCS / "guide").glob("*.md"))
ITALIAN_GUIDE = sorted((DOCS / "guida").glob("*.md"))


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(language, *pages):
    return [
        block
        for page in pages or PAGES
        for block in re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8"))
    ]


def game_on(page):
    """Join the page's examples that are typed at a numbered prompt."""
    return "".join(block for block in blocks("text", page) if re.match(r"\d+> ", block))


def assert_shows(expected, output):
    """A line of three dots stands for any lines."""
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + r" *\n" for line in expected.splitlines())
    assert re.fullmatch(pattern, output), output


@pytest.mark.parametrize("page", [page for page in PAGES if blocks("console", page)], ids=name_of)
def test_commands_print_what_the_manual_shows(page):
    shutil.copytree(ROOT / "examples", "examples")
    for block in blocks("yaml", page):
        if named := re.match(r"# (\S+\.yaml)\n", block):
            write(named[1], block)
    for part in "".join(blocks("console", page)).split("$ admiral ")[1:]:
        command, _, expected = part.partition("\n")
        assert_shows(expected, admiral(*shlex.split(command)).out)


@pytest.mark.parametrize("page", [page for page in PAGES if game_on(page)], ids=name_of)
def test_a_game_at_the_prompt_goes_as_the_manual_shows(page):
    pytest.importorskip("pexpect", reason="there is no pseudo-terminal on this system")
    from tools.terminal import Terminal

    command = re.search(r"(?m)^admiral (play .*)", "".join(blocks("sh", page)))[1]
    transcript = game_on(page)
    with Terminal(*shlex.split(command), columns=200, rows=200) as terminal:
        for prompt, typed in re.findall(r"(?m)^(\d+>|.*\? .*[)\]]) ?(.*)", transcript):
            terminal.wait_for(at_end=prompt)
            terminal.press(typed + "\r")
        last_line = transcript.removesuffix("...\n").splitlines()[-1]
        assert_shows(f"...\n{transcript}...", terminal.wait_for(last_line, at_end=">") + "\n")


@pytest.mark.parametrize(
    ("example", "language"),
    [
        pytest.param(block, "it" if page in ITALIAN_GUIDE else "en", id=block.partition("\n")[0])
        for page in PAGES
        for block in blocks("text", page)
        if block.startswith(("> ", "calc> "))
    ],
)
def test_orders_are_answered_as_the_manual_shows(example, language):
    """A refusal goes to standard error with its line's number, which ties it to the order above it."""
    typed = "\n".join(re.findall(r"(?m)^(?:calc)?> (.*)", example))
    refusal = re.compile(r"(?m)^<stdin>:.*\n")
    refusals, answers = "".join(refusal.findall(example)), refusal.sub("", example)
    command = ["calc"] if example.startswith("calc") else ["run", "-", "--keep-going", "--no-roll"]
    result = admiral(*command, "--lang", language, stdin=typed, status=1 if refusals else 0)
    assert result.err == refusals
    assert_shows(f"...\n{answers}...", result.out)


@pytest.mark.parametrize("kind", ["yaml", "csv"])
def test_every_file_in_the_manual_is_sound(kind):
    write("my-rules.yaml", ""), write("my-ships.yaml", "")
    assert blocks(kind)
    for block in blocks(kind):
        result = admiral("check", write(f"file.{kind}", block), "--json")
        assert (result.status, result.json["faults"]) == (0, [])
        # A few lines of a ruleset may well leave some of ours beside them.
        assert [each for each in result.json["warnings"] if "(house)" not in each["message"]] == []


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in "".join(blocks("python", page))], ids=name_of)
def test_the_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_readme_installs_and_runs_an_example_that_ends_with_a_winner():
    install, tests = blocks("sh", ROOT / "README.md")
    assert install.strip() in (ROOT / ".ci" / "run").read_text()
    assert admiral("run", ROOT / "examples" / "measured.orders").out.endswith("game over: Britain wins\n")
    assert tests.strip() in (ROOT / ".ci" / "run").read_text()


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run: python -m tools.command_reference"


def test_every_order_is_in_the_manual_with_its_refusal_codes():
    text = "".join(
        (DOCS / "reference" / f"{name}.md").read_text("utf-8") for name in ("positions", "corrections", "orders")
    )
    keywords = {*vocabulary.FIRST_WORDS.values(), *vocabulary.STEP_WORDS.values(), *vocabulary.SHOT_WORDS.values()}
    keywords |= {
        *vocabulary.YIELDING_ORDERS.values(),
        *vocabulary.YIELDING_SHOT_WORDS.values(),
        *vocabulary.PLACED_WORDS.values(),
    }
    assert [word for word in keywords if not re.search(rf"`[^`\n]*\b{word}\b", text)] == []
    assert set(re.findall(r"`(\w+)`", text.partition("## Refusal codes")[2])) <= set(get_args(RefusalCode))


def test_the_optional_rules_give_the_programs_house_values():
    page = (DOCS / "reference" / "optional-rules.md").read_text("utf-8").replace("\N{MINUS SIGN}", "-")
    tables = "".join(re.findall(r"(?m)^\| key \| house value \|.*\n(?:\|.*\n)+", page))
    listed = dict(re.findall(r"(?m)^\| `(\w+)` \| (\S+) \|", tables))
    settings = admiral("rules", "--json").json["settings"]
    assert listed and listed == {key: str(settings[key]["value"]).removesuffix(".0") for key in listed}


def links_on(page):
    """List each link as the file that it leads to, and its anchor."""
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


def anchors_on(page):
    """List the anchors that GitHub makes from the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8").lower())
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in links_on(page):
        assert target.exists()
        assert not anchor or anchor in anchors_on(target)


@pytest.mark.parametrize("part", ["guide", "guida", "reference", "development"])
def test_each_part_lists_all_its_pages(part):
    contents = DOCS / part / "README.md"
    listed = {target for target, _ in links_on(contents)}
    assert set((DOCS / part).glob("*.md")) - listed == {contents}


def test_the_guide_has_at_most_5000_words():
    assert 0 < sum(len(page.read_text("utf-8").split()) for page in GUIDE) <= 5000


def in_reading_order(part):
    """List a guide's first page, and then the chapters that it numbers."""
    contents = DOCS / part / "README.md"
    chapters = re.findall(r"(?m)^\d+\. \[.*?\]\((.*?)\)", contents.read_text("utf-8"))
    return [contents, *(DOCS / part / name for name in chapters)]


def outline_of(page):
    """List the marks that open the page's headings, examples and pictures."""
    found = re.findall(r"(?ms)^(?:(```\w+).*?^```|(#+) |(!)\[)", page.read_text("utf-8"))
    return ["".join(marks) for marks in found]


@pytest.mark.parametrize("page", GUIDE, ids=name_of)
def test_the_italian_guide_has_the_same_headings_and_examples(page):
    translations = dict(zip(in_reading_order("guide"), in_reading_order("guida"), strict=True))
    assert sorted(translations.values()) == ITALIAN_GUIDE
    assert outline_of(translations[page]) == outline_of(page) != []


@pytest.mark.parametrize("page", GUIDE + ITALIAN_GUIDE, ids=name_of)
def test_the_guide_has_no_programmers_terms(page):
    assert re.findall(r"(?i)\b(?:http|json|checksum|exit status)\b", page.read_text("utf-8")) == []


def test_the_worked_example_quotes_its_module():
    page, module = (
        (ROOT / name).read_text("utf-8")
        for name in ("docs/development/architecture.md", "src/admiral_ref/rules/modules/smoke/__init__.py")
    )
    quoted = re.findall(r"```python\n +(.*)\n", page)
    assert quoted and [line for line in quoted if line not in module] == []
