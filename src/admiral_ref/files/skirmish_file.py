"""A skirmish's file. Its first line has a checksum, so that one which we wrote, and nobody has edited, may make way."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import yaml

from admiral_ref.files.scenario_writer import to_yaml
from admiral_ref.files.text import is_file
from admiral_ref.rules.model.settings import LARGEST_NUMBER
from admiral_ref.rules.model.state import Sources


def skirmish_text(texts: dict[str, Any], sources: Sources, set_up: dict[str, Any]) -> str:
    """It names the user's own files, since the fleets were matched on those cards."""
    own = {key: value for key, value in (("rules", sources.rules), ("ships", list(sources.ships))) if value}
    plain = {key: value for key, value in set_up.items() if key not in ("islands", "sides")}
    lines = ["islands:", *(f"  - {_one_line(island)}" for island in set_up["islands"]), "sides:"]
    for side in set_up["sides"]:
        lines += [f"  - name: {side['name']}", "    units:", *(f"      - {_one_line(unit)}" for unit in side["units"])]
    body = yaml.safe_dump(texts | own, sort_keys=False, allow_unicode=True, width=100) + to_yaml(plain)
    body += "\n".join(lines) + "\n"
    return f"{_stamp(body.encode('utf-8', 'replace'))}\n{body}"


def is_untouched_skirmish(path: Path) -> bool:
    with suppress(OSError):
        if is_file(path) and path.stat().st_size <= LARGEST_NUMBER:
            first, _, body = path.read_bytes().partition(b"\n")
            return first == _stamp(body).encode()
    return False


def _one_line(entry: dict[str, Any]) -> str:
    """As in the bundled scenarios, where a ship is easy to move or strike out."""
    return yaml.safe_dump(entry, sort_keys=False, allow_unicode=True, default_flow_style=True, width=1000).strip()


def _stamp(body: bytes) -> str:
    return f"# admiral skirmish, checksum {crc32(body):08x}"
