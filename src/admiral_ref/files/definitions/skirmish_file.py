"""A skirmish's file. Its first line has a checksum, so that one which we wrote, and nobody has edited, may make way."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import yaml

from admiral_ref.files.definitions.scenario_writer import to_yaml
from admiral_ref.files.io.text import is_file
from admiral_ref.rules.model.settings import LARGEST_NUMBER
from admiral_ref.rules.model.state import Sources


def skirmish_text(texts: dict[str, Any], sources: Sources, set_up: dict[str, Any]) -> str:
    """Return a skirmish's scenario under a checksum. It names the user's cards, on which the fleets were matched."""
    own = {key: value for key, value in (("rules", sources.rules), ("ships", list(sources.ships))) if value}
    plain = {key: value for key, value in set_up.items() if key not in ("islands", "sides")}
    lines = ["islands:", *(f"  - {_as_one_yaml_line(island)}" for island in set_up["islands"]), "sides:"]
    for side in set_up["sides"]:
        units = [f"      - {_as_one_yaml_line(unit)}" for unit in side["units"]]
        lines += [f"  - name: {side['name']}", "    units:", *units]
    body = yaml.safe_dump(texts | own, sort_keys=False, allow_unicode=True, width=100) + to_yaml(plain)
    body += "\n".join(lines) + "\n"
    return f"{_checksum_comment(body.encode('utf-8', 'replace'))}\n{body}"


def is_untouched_skirmish(path: Path) -> bool:
    """Say whether the file is a skirmish that we wrote and nobody has edited."""
    with suppress(OSError):
        if is_file(path) and path.stat().st_size <= LARGEST_NUMBER:
            first, _, body = path.read_bytes().partition(b"\n")
            return first == _checksum_comment(body).encode()
    return False


def _as_one_yaml_line(entry: dict[str, Any]) -> str:
    """Return the entry as one line of YAML, so that a ship is easy to move or strike out."""
    return yaml.safe_dump(entry, sort_keys=False, allow_unicode=True, default_flow_style=True, width=1000).strip()


def _checksum_comment(body: bytes) -> str:
    return f"# admiral skirmish, checksum {crc32(body):08x}"
