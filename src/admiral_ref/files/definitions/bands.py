"""Range bands, for a die in a ruleset or on a ship's card."""

import re
from collections.abc import Collection
from itertools import pairwise

from admiral_ref.files.io.values import ValueReader, is_removal, key_of, match_name
from admiral_ref.orders.names import fold
from admiral_ref.orders.numbers import read_number
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.modifiers import UNBOUNDED, Provenance
from admiral_ref.rules.model.ruleset import Band

# Manuals print whole centimetres, as in 0-25 and 26-50, and mean no gap by it.
_WHOLE_CM_STEP = 1


def read_bands(
    reader: ValueReader,
    entries: list[tuple[Node, Node]],
    before: tuple[Band, ...],
    provenance: Provenance,
    what: str,
    house_names: Collection[str] = (),
) -> tuple[Band, ...]:
    """Return the bands `before` with the entries' edges laid over them, noting any gap or overlap as a fault.

    Known bands keep their order, and a new one is placed by its edge. `house_names` may be given in Italian too.
    """
    bands = {key_of(band.name): band for band in before}
    added, starts, nodes = [], {}, {}
    faults, given_names = len(reader.faults), [key.text or "" for key, _ in entries]
    for key, value in entries:
        name = fold(reader.name(key, what))
        name = match_name(name, [*(band.name for band in before), *house_names], given_names) or name
        known = bands.get(key_of(name))
        if is_removal(value):
            if not bands.pop(key_of(name), None):
                reader.wrong(key, "value.choice", what, choices=[band.name for band in before])
            continue
        name = known.name if known else name
        nodes[name] = value
        if read_number(value.text or "") is not None:
            edge = reader.number(value, name, 0.1)
        elif span := reader.span(value, name):
            edge = span[1]
            if span[0] or ((value.text or "").strip()[0].isdigit() and not re.search("less|meno", value.text or "")):
                starts[name] = span[0]
            if edge == UNBOUNDED:
                reader.wrong(value, "value.number", name)
        else:
            continue
        if known:
            bands[key_of(name)] = Band(name, edge, provenance)
        else:
            added.append(Band(name, edge, provenance))

    ordered = list(bands.values())
    for band in added:
        ordered.insert(sum(other.edge <= band.edge for other in ordered), band)
    if len(reader.faults) > faults:
        # With an edge unknown, a gap or an overlap would be our own invention.
        return tuple(ordered)
    for inner, outer in pairwise([Band("", 0.0, provenance), *ordered]):
        node, start = nodes.get(outer.name) or nodes.get(inner.name), starts.get(outer.name, inner.edge)
        figures = {"what": what, "inner": inner.name, "outer": outer.name, "edge": inner.edge}
        if node and (outer.edge <= inner.edge or start < inner.edge):
            reader.fault(node, "bands.overlap", **figures, start=min(start, outer.edge))
        elif node and start > inner.edge + _WHOLE_CM_STEP:
            reader.fault(node, "bands.gap", **figures, start=start)
    if entries and not ordered and not reader.faults:
        reader.fault(entries[0][0], "bands.none", what=what)
    return tuple(ordered)
