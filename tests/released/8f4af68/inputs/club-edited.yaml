name: Club rules, revised
source: club sheet
total: multiply
torpedo_miss_at: 2
withdrawn_share: 1/4
damage_table:
  1-20: {light: 2, heavy: 4}
  21+: {light: 4, heavy: 9}
modifiers:
  smoke: {value: -3, weapon: any, when: {target_has: smoke}}
  close in: {value: 1, when: {range: up to 12}}
criticals:
  director: {no_guns: yes}
