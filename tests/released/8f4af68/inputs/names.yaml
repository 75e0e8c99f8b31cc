# Ships and sides named like words that later releases may take as keywords.
name: Awkward names
table: [180, 120]
turns: 3
islands:
  - {name: Rock, outline: [[120, 50], [130, 50], [125, 60]]}
sides:
  - name: Red
    units:
      - {name: Smoke, class: Zara, at: [40, 30], heading: 90, admiral: 2}
      - {name: Void, class: Soldati, at: [20, 62], heading: 90}
      - {name: Mine Layer, class: Soldati, at: [20, 10], heading: 90}
  - name: Score
    units:
      - {name: Use, class: Leander, at: [40, 80], heading: 90, admiral: roll}
      - {name: Swap, class: Tribal, at: [20, 100], heading: 90}
      - {name: Planes, class: Leander, at: [70, 110], heading: 90}
