# The rules as admiral-ref applies them. Every value carries a mark:
#   printed  the public summary of Admiral says so
#   reading  the summary allows more than one meaning, and this is ours
#   house    the summary is silent, and this is our default: it is NOT official
# To use your manual's values, list only what differs in a file of your own:
#   admiral rules --write my-rules.yaml
name: House rules

# Table and set-up
smallest_table: {value: [120, 180], mark: printed}  # another size draws a warning only
largest_table: {value: [240, 180], mark: printed}
tolerance: {value: 0.000001, mark: house}           # lengths and angles this close count as equal
start_speed: {value: 2/3, mark: printed}            # of the maximum, or of a formation's slowest
start_rounding: {value: down, mark: reading}        # down, nearest or up
admiral_die: {value: d6, mark: house}               # for `admiral: roll` in a scenario
admiral_share: {value: 1/2, mark: house}            # of that die, rounded up
admiral_value: {value: highest, mark: reading}      # of a side's flagships in action: highest or sum

# The turn
initiative_die: {value: d6, mark: printed}
initiative_adds_admiral: {value: yes, mark: house}
reroll_adds_admiral: {value: yes, mark: reading}
time_order: {value: [wrecks, fires, timers], mark: house}

# Movement
cm_per_knot: {value: 1, mark: house}
full_move: {value: yes, mark: reading}              # no: distance that is not used is not run
speed_change: {value: 1/3, mark: printed}           # of the present maximum, rounded down
speed_first: {value: yes, mark: reading}            # no: speed may change at any point of the move
astern_speed: {value: 1/3, mark: printed}
astern_rounding: {value: down, mark: reading}       # down, nearest or up
max_turn: {value: 22.5, mark: printed}              # degrees
turn_run: {value: 1, mark: printed}                 # ship's lengths to run before a turn
turn_again: {value: yes, mark: reading}             # no: one turn in an activation
carry_run: {value: yes, mark: reading}              # no: the run starts at zero in each activation
aground_speed_share: {value: 1/2, mark: house}      # hull lost aground: this share of her speed...
aground_hull_share: {value: 1/2, mark: house}       # ...or this share of her card's hull, if less
edge_withdraws: {value: yes, mark: house}           # no: ships may sail beyond the table's edge
slack_cm: {value: 1, mark: house}                   # how far a measured position may overshoot
slack_degrees: {value: 5, mark: house}
short_move: {value: 2/3, mark: house}               # a measured move shorter than this draws a warning
close_call: {value: 0.5, mark: house}               # cm from a limit at which we say "measure it"
measure_beyond: {value: 8, mark: house}             # cm of error at which we ask where a model stands

# Line of sight and arcs
friends_block: {value: yes, mark: reading}
wrecks_block: {value: yes, mark: reading}
covering_hull_blocks: {value: no, mark: house}      # a hull that lies over either tower
side_arc: {value: 90, mark: reading}                # degrees, centred on each beam

# Guns
total: {value: add, mark: reading}                  # add, multiply or multiply_modified
severity_from: {value: die, mark: reading}          # what is held against armour: die, modified or total
miss_at: {value: 0, mark: house}                    # die + modifiers at or below this misses; or none
heavy_share: {value: 1, mark: house}                # of the total, rounded up
light_share: {value: 1/2, mark: house}
bounce_damage: {value: 1, mark: house}              # when no face of the die reaches the armour; or none
damage_table: {value: none, mark: house}            # in place of the shares: totals to light and heavy damage

bands:                                              # cm, up to and including
  d6: {short: 15, medium: 30, long: 45, mark: house}
  d8: {short: 25, medium: 50, long: 75, mark: house}
  d10: {short: 30, medium: 60, long: 90, mark: house}
  d12: {short: 40, medium: 80, long: 120, mark: house}

modifiers:                                          # speeds are taken without their sign
  short range: {value: +2, when: {band: short}, mark: house}
  long range: {value: -3, when: {band: long}, mark: house}
  target stopped: {value: +2, when: {target_speed: 0}, mark: house}
  slow target: {value: +1, when: {target_speed: 1-10}, mark: house}
  fast target: {value: -1, when: {target_speed: 25-32}, mark: house}
  very fast target: {value: -2, when: {target_speed: 33+}, mark: house}
  own speed: {value: -1, when: {attacker_speed: 25+}, mark: house}
  end-on: {value: -2, when: {arc: end-on}, mark: house}
  small target: {value: -2, when: {die: [d10, d12], target_category: 1-2}, mark: house}
  crippled: {value: -2, when: {attacker_hull_percent: 0-50}, mark: house}
  director: {value: -2, when: {attacker_has: director}, mark: house}

# Torpedoes
torpedo_range: {value: 20, mark: printed}
torpedo_is_the_attack: {value: yes, mark: reading}  # no: guns and torpedoes in one turn
torpedo_needs_sight: {value: yes, mark: reading}
torpedo_die: {value: d8, mark: house}
torpedo_miss_at: {value: none, mark: reading}       # a number: die + modifiers at or below it misses
torpedo_least_damage: {value: 1, mark: house}
torpedo_knots: {value: 2, mark: printed}
torpedo_slows: {value: maximum, mark: reading}      # maximum, speed or both
torpedo_reload: {value: 3, mark: house}             # time phases

# Damage
critical_from: {d6: 6, d8: 8, d10: 9, d12: 11, mark: house}  # a heavy hit's die, as it fell
critical_dice: {value: d6, mark: house}
criticals:
  director: {roll: 1, timer: 2, mark: house}        # its -2 is the modifier of the same name
  rudder: {roll: 2, timer: 2, no_turns: yes, mark: house}
  fire: {roll: 3, timer: 3, hull_per_turn: 2, mark: house}
  turret: {roll: 4, lose_coefficient: 2, mark: house}
  boilers: {roll: 5, lose_speed: 3, mark: house}
  magazine: {roll: 6, repeat_damage: 1, mark: house}
sinking: {1: 1, 2: 1, 3: 2, 4: 2, 5: 3, mark: house}  # time phases as a wreck, by category
