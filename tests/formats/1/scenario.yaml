name: Format 1
table: [180, 120]
turns: 4
rules: rules.yaml
ships: [cards.yaml, cards.csv]
islands:
  - {name: Rock, outline: [[120, 50], [130, 50], [125, 60]]}
  - {name: Skerry, centre: [150, 100], radius: 4}
sides:
  - name: Red
    units:
      - {name: Zara, at: [40, 20], heading: 090, admiral: 2, formation: line}
      - {name: Velite, class: Soldati, at: [20, 20], heading: 90, formation: line}
  - name: Blue
    units:
      - {name: Köln, at: [40, 100], heading: 90, admiral: roll, speed: 12, card: {armour: 4}}
