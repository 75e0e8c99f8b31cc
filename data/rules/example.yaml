# Every shape that a manual's rules might take. The figures are invented: they are NOT from Admiral's manual.
# Try it with:  admiral damage Zara Ajax --rules example
name: Example rules
source: invented example          # for each value that cites no source of its own

cm_per_knot: {value: 0.5, source: "invented example, p. 6"}

# Coefficient x die, and the damage is read from a table of totals.
total: multiply
damage_table:
  1-10: {light: 1, heavy: 2}
  11-30: {light: 3, heavy: 6}
  31-60: {light: 5, heavy: 10}
  61+: {light: 8, heavy: 16}

# Torpedoes that can miss.
torpedo_miss_at: 2

# A band is added for d12 and one is moved for d10. A card may have its own: see examples/own-ships.yaml.
bands:
  d12: {extreme: 150}
  d10: {long: 100}

modifiers:
  long range: -2                  # changed
  own speed: remove
  extreme range: {value: -5, when: {band: extreme}}
  smoke: {value: -3, when: {target_has: smoke}, source: "invented example, p. 14"}   # mark Ajax smoke 2
  evading: {value: -2, weapon: any, when: {target_has: evading}}
  own evasion: {value: -1, when: {attacker_has: evading}}

# Criticals on 2d6. A 7 does nothing.
critical_dice: 2d6
criticals:
  magazine: {roll: 2, repeat_damage: 2}
  boilers: {roll: 3-4}
  fire: {roll: 5-6, timer: 2, hull_per_turn: 3}
  director: {roll: 8}
  rudder: {roll: 9}
  turret: {roll: 10}
  flooding: {roll: 11-12, timer: 4, hull_per_turn: 1, lose_speed: 2}
