"""The rulebook, `why`, cards, sheets and the prompt follow an owner's formulas."""

import html
import re
from pathlib import Path

import pytest

from admiral_ref.desk.completion import completions
from admiral_ref.files.definitions.scenario import load_scenario
from admiral_ref.rules.model.seats import REFEREE, known_to
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.voice import LANGUAGES
from support import CASES, admiral, write

MANUAL, FLEETS = CASES / "manual" / "rules.yaml", CASES / "manual" / "fleets.yaml"
ITALIAN = Path(__file__).parent / "italian_manual" / "regole.yaml"
BANDS = "bands: {d6: {far: 40}, d8: {far: 60}, d10: {far: 80}, d12: {far: 100}}\n"
BURNING = "sequence loose; Xray f Alpha r40 12 crit 1"


def played(lines, *options, scenario=FLEETS):
    """What the prompt shows for lines that are divided by `;`."""
    return admiral("play", scenario, "--save", "g.jsonl", "--seed", 1, *options, stdin=lines.replace("; ", "\n")).out


def rules_text(rules, *options):
    return re.sub(" +", " ", admiral("rules", "--rules", rules, *options).out)


def sheets(*arguments):
    admiral("sheets", *arguments, "-o", "sheets.html")
    return Path("sheets.html").read_text("utf-8")


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup.replace("<i></i>", "☐"))).split())


def test_the_rules_show_each_formula_with_its_mark():
    text = rules_text(MANUAL)
    for row in (
        "heavy The hit is heavy if: roll + penetration + plunge(range) >= target_armour yours: invented example",
        "heavy_damage Heavy damage is: torpedo + 2d6 yours",
        "initiative_modifier Each side adds to its die: admiral + if(fastest >= 35, 2, 0) yours",
        "target speed -down(target_speed / 10) always yours",
        "4 adrift makes 0 knots at most; for d3 time phases yours",
        "5 tubes cannot launch torpedoes; for good yours",
        "crippled hull <= card_hull / 3",
        "plunge 0-30 → 2; 31-60 → 0; 61+ → -1 yours",
        "penetration every card must give it yours",
    ):
        assert row in text
    assert "over the house rules" not in text


def test_the_rules_show_no_setting_that_formulas_replace():
    text = rules_text("house-formulas")
    replaced = (
        "severity_from",
        "\nmiss_at",
        "light_share",
        "critical from",
        "torpedo_least_damage",
        "categories 1 to 5",
    )
    assert [name for name in (*replaced, "initiative_adds_admiral", "planes_critical_from") if name in text] == []


def test_a_setting_that_only_the_secondary_guns_keep_is_listed_under_them():
    core, _, secondary = rules_text(write("r.yaml", "guns: {light_damage: 1}")).partition("\nsecondary optional")
    assert "light_share" not in core and "light_share Light damage is 1/2" in secondary


def test_what_is_done_without_is_nobody_s_and_empty_tables_are_left_out():
    text = rules_text(write("r.yaml", "house: no\n" + BANDS))
    assert "A shot never misses done without" in text
    assert [header for header in ("modifier when", "critical effect", "critical from") if header in text] == []
    assert admiral("rules", "--rules", "r.yaml", "--json").json["settings"]["miss_at"]["done_without"]


def test_a_critical_that_is_partly_ours_says_which_part():
    rules = write("r.yaml", "criticals: {magazine: {roll: 6, lose_hull: 5}}")
    assert "1 time more (house); loses 5 more hull yours: r.yaml; partly house" in rules_text(rules)


def test_the_json_of_the_rules_has_null_for_every_figure_that_a_formula_replaces():
    data = admiral("rules", "--rules", ITALIAN, "--json").json
    settings, criticals = data["settings"], {each["name"]: each for each in data["criticals"]}
    assert (settings["heavy_share"]["value"], settings["heavy_share"]["replaced_by"]) == (None, ["guns.heavy_damage"])
    assert [settings["torpedo_reload"]["value"], data["sinking"]["3"]["value"]] == [None, None]
    assert settings["light_share"]["value"] and "replaced_by" not in settings["light_share"]
    assert (criticals["rudder"]["timer"], criticals["rudder"]["formulas"]["timer"]) == (None, "d3")
    assert criticals["magazine"]["still_ours"] == ["repeat_damage"]
    assert [each["value"] for each in data["modifiers"][-3:]] == [-1, None, None]
    assert data["formulas"]["guns.heavy_damage"]["cited"] == "manuale, p. 9"
    assert data["tables"]["caduta"][1] == {"low": 31, "high": None, "words": [], "cell": "0"}
    assert data["card_values"] == {"perforazione": "difetto(coefficiente / 2)", "squadre": "1"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", ["house-formulas", ITALIAN], ids=["house", "italian"])
def test_a_whole_battle_can_be_explained_and_reported(rules, language):
    admiral("simulate", "training", "--rules", rules, "--games", 1, "--seed", 2, "--save", "g.jsonl")
    shots = [each["line"] for each in admiral("log", "g.jsonl", "--json").json if each["attack"]]
    out = admiral("play", "g.jsonl", "--lang", language, stdin="".join(f"why {line}\n" for line in shots)).out
    assert out.count("The rules behind it" if language == "en" else "Le regole applicate") == len(shots) > 0
    admiral("report", "g.jsonl", "--lang", language)


def test_a_plain_shot_says_why_its_damage_is_not_its_total_and_why_has_its_working():
    out = played("initiative Red; Alpha f Xray r35 6 beam clear; why")
    ruling, why = re.split(r"^\d+> ", out, flags=re.MULTILINE)[2:4]
    assert len(ruling.splitlines()[1:]) == 4 and "(your formula gives 3)" in ruling
    # 5 + 6 - 1 for Xray's 16 knots is 10, and a third of it is 3.
    assert "heavy: roll 6 + penetration 2 + plunge 0 >= armour 9: no" in why
    assert "[yours: invented example] Light damage is: down(total / 3)" in why
    assert "[yours] plunge: 0-30 → 2" in why
    assert "1/2 x the total" not in why and "A die below the target's armour" not in why


WHY = {
    "Alpha f Xray r4 6": "She may attack only if: range >= 5",
    "add Red Zara": "penetration: every card must give it",
    "set Yankee has tubes 1; Yankee t Bravo r10 5": "tubes: cannot launch torpedoes",
    "Yankee t Bravo r10 1; time; Yankee t Bravo r10 1": "Her salvos in a game: salvos",
    "hit Alpha 30": "crippled (hull <= card_hull / 3)",
    "set Alpha has fire 1; time then 1 6": "ends in a time phase if d6 + crew >= 5",
}


@pytest.mark.parametrize("lines", WHY)
def test_why_cites_the_owner_s_rule(lines):
    assert WHY[lines] in played(f"sequence loose; {lines}; why").partition("The rules behind it:")[2]


def test_rulings_call_nothing_by_the_wrong_name():
    out = played("initiative 3 3; sequence loose; Xray f Alpha r40 12 crit 3 then 4; Bravo t Xray r9 3 then 9")
    assert "Red: 3 + 3 (your initiative modifier) = 6" in out
    assert "Else add `bow` or `stern`" in out and "Yours" not in out
    # The torpedo's damage is 6 + 9, so the usual total of 6 + 3 has no bearing.
    assert "3 (d6): heavy damage" in out


def test_a_band_that_a_table_cuts_in_two_has_one_sum():
    out = played("sequence loose; odds Alpha f Yankee")
    assert (out.count("  short: d10"), out.count("  long: d10")) == (1, 1)


def test_status_has_her_card_values_salvos_ceiling_and_notes():
    out = played("sequence loose; set Bravo has fire 2; set Bravo has bridge 1; hit Bravo 11; status Bravo")
    status = out.partition("status Bravo")[2]
    assert "Bravo's count of fire is set to 2" in out
    assert "fire x2" in status and "Her card goes to the bottom of the next deck" in status
    assert "bow 1, stern 1, penetration 0, crew 0, salvos 2" in status and "Torpedo salvos left: 2" in status
    assert "Held to 18 knots by crippled; her maximum is otherwise 36" in status


def test_our_cards_among_the_owner_s_are_named():
    cards = write("cards.yaml", "ships: {Zara: {hull: 18}}")
    out = played("status; status Lupo; status Zara", "--ships", cards, "--tape", scenario="training")
    everybody, lupo, zara = out.split("> status")[1:]
    assert "not yours: Lupo, Ajax, Nubian" in everybody
    assert ["Her card is ours" in each for each in (lupo, zara)] == [True, False]
    assert sheets("training", "--ships", cards).count("Her card is ours") == 3


def test_a_card_shows_the_owner_s_values_and_what_it_lacks():
    cards = write("cards.yaml", "ships: {Zara: {hull: 18, coefficient: 7, stern: 1}}")
    out = re.sub(" +", " ", admiral("ships", "Zara", "--rules", MANUAL, "--ships", cards).out)
    assert "bow 4 yours: the default" in out and "stern 1 yours: cards.yaml" in out
    assert "from your own card: armour, die, penetration" in out


def test_a_record_sheet_has_boxes_for_every_effect():
    bravo = text_of(sheets(FLEETS).split('<div class="record">')[2].partition("</section>")[0])
    for boxes in ("adrift (d3)☐☐☐ ", "salvos: ☐☐ ", "Until they end: fire ☐☐☐☐ ", "crippled ☐ ", "penetration 0*"):
        assert boxes in bravo


def test_hull_boxes_are_shaded_by_a_formula_as_by_the_same_condition():
    def shaded(*options):
        return re.findall(r'class="box half">(\d+)', sheets("training", *options))

    assert shaded("--rules", "house-formulas") == shaded() != []


def test_the_reference_page_has_the_formulas_and_not_what_they_replace():
    page = text_of(sheets(FLEETS).partition('id="reference"')[2].partition("</section>")[0])
    assert "It hits if: roll > 1" in page and "plunge 0-30 → 2" in page and "Each side adds to its die" in page
    replaced = ("coefficient + die + modifiers", "x the total", "critical from", "never miss", "torpedo value +")
    assert [words for words in (*replaced, "over its house values") if words in page] == []


def test_an_owner_s_note_stays_text():
    note = "<b>Vapore</b> [red]in coperta[/red] {ovunque}"
    assert note in played("set Zara has boilers 1; status Zara", "--rules", ITALIAN, "--tape", scenario="training")
    admiral("report", "g.jsonl", "-o", "report.html")
    for page in (sheets("g.jsonl"), Path("report.html").read_text("utf-8")):
        assert html.escape(note) in page and "<b>Vapore" not in page


@pytest.mark.parametrize("command", ["sheets training", "skirmish it uk", "simulate training --games 1"])
def test_a_command_that_sets_ships_up_refuses_our_cards(command):
    assert admiral(*command.split(), "--rules", MANUAL, "--json", status=1).json["error"]["code"] == "house_card"


def test_a_skirmish_is_drawn_from_the_ships_that_the_owner_has_cards_for():
    rules = write("r.yaml", "card_values: {crew: required}")
    cards = write("cards.yaml", "classes: {Soldati: {crew: 1}, Tribal: {crew: 2}}")
    found = admiral("skirmish", "it", "uk", "--points", 90, "--rules", rules, "--ships", cards, "--json").json
    assert {unit["type"] for side in found["sides"] for unit in side["units"]} == {"DD"}
    admiral("sheets", found["file"])


def test_the_log_the_report_and_a_correction_tell_of_effects():
    out = played(f"{BURNING}; time then 2 1; time then 1 6; log; fix 4 time then 1 1")
    assert "time then 1 6  → Alpha -1, Alpha: fire ends" in out
    assert "Alpha lasting effects: none -> fire 1" in out
    admiral("play", "g.jsonl", stdin="undo")
    admiral("report", "g.jsonl", "-o", "report.html")
    assert re.search("<li[^>]*>Alpha: fire ends", Path("report.html").read_text("utf-8"))


def test_further_dice_typed_at_one_question_serve_the_next():
    out = played(f"{BURNING}; time; 2 6 3")
    assert out.count("(Enter rolls it)") == 1
    assert "Alpha loses 2 hull" in out and "Alpha: fire ends" in out and "the further dice 3, so they are" in out


def test_a_die_typed_ahead_that_cannot_be_is_asked_for_again():
    out = played(f"{BURNING}; time; 2 9; 6")
    assert "A d6 shows 1 to 6, not 9" in out and "Alpha: fire ends" in out


OFFERED = {  # what is typed, the language, and the words offered under the manual alone
    "Alpha f Xray r20 6 ": ("en", {"then", "bow", "stern"}),
    "Alpha fuoco Xray r20 6 ": ("it", {"poi", "prua", "poppa"}),
    "time ": ("en", {"then"}),
    "set Alpha ": ("en", {"has", "penetration", "salvos"}),
    "imposta Alpha ": ("it", {"ha", "bow", "crew"}),
    "set Alpha has ": ("en", {"bridge", "crippled"}),
}


@pytest.mark.parametrize("typed", OFFERED)
def test_completion_offers_the_words_that_the_ruleset_uses(typed):
    language, words = OFFERED[typed]

    def offered(rules):
        game = load_scenario(str(FLEETS), Sources(rules)).game
        return set(completions(typed, known_to(game, REFEREE), language))

    plain = write("r.yaml", "card_values: {penetration: 0, stern: 0, crew: 0, salvos: 0}").resolve()
    assert words <= offered(None)
    assert (words - {"penetration", "crew", "salvos"}).isdisjoint(offered(str(plain)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "command", [["play", "training", "--tape", "--save", "g.jsonl"], ["calc"]], ids=["play", "calc"]
)
def test_help_gains_only_what_the_ruleset_uses(command, language):
    def gained(rules):
        shown = []
        for options in ([], ["--rules", rules]):
            Path("g.jsonl").unlink(missing_ok=True)
            shown.append(admiral(*command, "--lang", language, *options, stdin="help").out.partition("> help")[2])
        return [line for line in shown[1].splitlines() if line not in shown[0]]

    assert gained(write("r.yaml", "guns: {hits: roll > 1}")) == []
    lines = gained(ITALIAN)
    words = ("then", "bow", "squadre") if language == "en" else ("poi", "prua", "squadre")
    assert all(word in " ".join(lines) for word in words) and max(map(len, lines)) <= 80
