# Our house rules, written out as formulas. They give the same rulings as having no ruleset at all.
# Copy this file to see how a rule is said, and change what your manual says otherwise.
# All its figures are house values: they are NOT official.
name: House rules as formulas
source: house values

modifiers:
  short range: {value: +2, when: band = "short"}
  long range: {value: -3, when: band = "long"}
  target stopped: {value: +2, when: target_speed = 0}
  slow target: {value: +1, when: target_speed >= 1 and target_speed <= 10}
  fast target: {value: -1, when: target_speed >= 25 and target_speed <= 32}
  very fast target: {value: -2, when: target_speed >= 33}
  own speed: {value: -1, when: speed >= 25}
  end-on: {value: -2, when: arc = "end-on"}
  small target: {value: -2, when: faces >= 10 and target_category <= 2}
  crippled: {value: -2, when: hull_percent <= 50}
  director:
    value: -2 * has("director")
    when: always

guns:
  total: coefficient + roll + modifiers
  hits: roll + modifiers > 0
  heavy: roll >= target_armour
  heavy_damage: total
  light_damage: if(faces < target_armour, 1, up(total / 2))
  critical: heavy and roll >= faces - (faces >= 10)

torpedoes:
  total: torpedo + roll + modifiers
  hits: yes
  heavy: yes
  heavy_damage: max(1, total)
  critical: no

# These two count only under their optional rules.
secondary:
  total: coefficient + roll + modifiers
  hits: roll + modifiers > 0
  heavy: roll >= target_armour
  heavy_damage: total
  light_damage: if(faces < target_armour, 1, up(total / 2))
  critical: no

planes:
  total: planes + roll + modifiers
  hits: roll > target_category
  heavy: yes
  heavy_damage: max(1, total)
  critical: roll >= 10

sinking: up(category / 2)
initiative_modifier: admiral

examples:
  - {shot: Zara f Ajax r64 7, total: 9, severity: heavy, damage: 9}
