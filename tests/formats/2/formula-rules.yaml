name: Sample formulas
card_values: {crew: 1}
tables: {plunge: {0-30: 2, 31+: 0}}
guns:
  heavy_damage: total + plunge(range) - target_armour
replace: [modifiers, criticals]
criticals:
  fire: {roll: 1-3, stacks: yes, hull_per_turn: d3, ends: d6 + crew >= 6}
  boilers: {roll: 4-6, temporary: yes, lose_speed: d6, timer: 1}
