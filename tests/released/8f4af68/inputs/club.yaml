name: Club rules
source: club sheet
cm_per_knot: {value: 0.5, source: "club sheet, p. 2"}
modifiers:
  smoke: {value: -1, when: {target_has: smoke}}
