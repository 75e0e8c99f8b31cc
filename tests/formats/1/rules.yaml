name: Club rules
source: club sheet
cm_per_knot: {value: 0.5, source: "club sheet, p. 2"}
bands:
  d10: {long: 100}
modifiers:
  long range: -2
  own speed: remove
  smoke: {value: -1, when: {target_has: smoke}}
criticals:
  fire: {timer: 4, hull_per_turn: 3}
