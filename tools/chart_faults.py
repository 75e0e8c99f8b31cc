"""What is wrong with a chart or a table screen as a browser has really drawn it, measured with shapely."""

from itertools import combinations

from shapely import Point, Polygon, box

# Everything in pixels of the screen.
DRAWN = """(svg) => {
  const edges = (each) => { const r = each.getBoundingClientRect(); return [r.left, r.top, r.right, r.bottom]; };
  const withoutHalo = (text) => {
    const [{ x, y, width, height }, { a, e, f }] = [text.getBBox(), text.getScreenCTM()];
    return [e + a * x, f + a * y, e + a * (x + width), f + a * (y + height)];
  };
  const corners = (each) => [...each.points].map((p) => p.matrixTransform(each.getScreenCTM())).map((p) => [p.x, p.y]);
  const names = svg.querySelector("g.names:not([display=none])");
  const key = [...svg.closest(".plot, figure").querySelectorAll(".chart-key:not(desc *)")];
  return {
    picture: edges(svg),
    key: key.map((each) => each.textContent).join(" "),
    ships: [...names.querySelectorAll(".ship")].map((each) => [each.textContent, corners(each)]),
    areas: [...svg.querySelectorAll(":scope > .area")].map(edges),
    labels: [...names.querySelectorAll("text"), ...svg.querySelectorAll(".ruler text")].map((each) => ({
      text: each.textContent,
      edges: withoutHalo(each),
      ships: each.dataset.ships?.split(" ").map(Number) ?? [],
      size: parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a,
    })),
  };
}"""
CUT_OFF = """() => [...document.querySelectorAll(".screen :is(p, h2, li, b)")].filter((each) => {
  const own = each.getBoundingClientRect(), holder = each.closest(".screen-fleet, .screen-news, .plot-foot");
  const within = ({ left, top, right, bottom }) =>
    own.left >= left - 1 && own.top >= top - 1 && own.right <= right + 1 && own.bottom <= bottom + 1;
  return own.width && !(within(holder.getBoundingClientRect()) && within(new DOMRect(0, 0, innerWidth, innerHeight)));
}).map((each) => each.textContent)"""
_HAIR = 0.5  # of a pixel, by which a browser rounds the box of a text
_TOUCHING = 0.33  # in sizes of the font: bow to stern, this leaves 3 px between two outlines on a phone


def chart_faults(drawn, least_size):
    """List each label that is too small, cut off, on another or on a ship, over a whole area, or nearer another ship.

    Also list ships that share a tag without touching, and any that neither a label nor the key names.
    `drawn` is what the script DRAWN returns.
    """
    names, hulls = [name for name, _ in drawn["ships"]], [Polygon(corners) for _, corners in drawn["ships"]]
    # The tower is half way from the bow to the middle of the stern.
    towers = [Point([(2 * c[0][i] + c[2][i] + c[3][i]) / 4 for i in (0, 1)]) for _, c in drawn["ships"]]
    labels = [(each, box(*each["edges"]).buffer(-_HAIR, join_style="mitre")) for each in drawn["labels"]]
    faults = [f"{a['text']} hides {b['text']}" for (a, one), (b, two) in combinations(labels, 2) if one.intersects(two)]
    for label, room in labels:
        text, own = label["text"], label["ships"]
        faults += [f"{text} is {label['size']:.1f} px"] * (label["size"] < least_size)
        faults += [f"{text} is cut off"] * (not box(*drawn["picture"]).contains(room))
        faults += [f"{text} hides {name}" for name, hull in zip(names, hulls, strict=True) if room.intersects(hull)]
        faults += [f"{text} hides an area" for area in drawn["areas"] if room.contains(box(*area))]
        for start, ends in ((room, hulls), (room, towers), (room.centroid, towers)) if own else ():
            mine = min(start.distance(ends[n]) for n in own)
            faults += [
                f"{text} is nearer to {names[n]}" for n, end in enumerate(ends) if start.distance(end) < mine - _HAIR
            ]
        if len(own) > 1:
            gaps = [min(hulls[n].distance(hulls[m]) for m in own if m != n) for n in own]
            faults += [f"the ships of {text} do not touch"] * (max(gaps) > _TOUCHING * label["size"])
    for number, name in enumerate(names):
        said = [label["text"].rstrip("†") for label, _ in labels if label["ships"] == [number]]
        if not (said and said[0] in (name, name.split()[-1])) and name not in drawn["key"]:
            faults.append(f"{name} is not named")
    return faults
