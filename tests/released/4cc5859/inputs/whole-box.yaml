# Something of every optional rule at close quarters, for the random games. Some names are those of squadrons.yaml.
name: The whole box
turns: 8
islands:
  - {name: Rock, centre: [175, 85], radius: 6}
shoals:
  - {centre: [115, 100], radius: 5}
minefields:
  - {centre: [140, 78], radius: 6, side: Blue, hidden: yes}
  - {centre: [155, 105], radius: 4}
sides:
  - name: Red
    units:
      - {name: Alpha, class: Zara, at: [130, 70], heading: 45, card: {planes: 3, radar: 40}}
      - {name: Bravo, class: Soldati, at: [140, 105], heading: 90, card: {mines: 2}}
  - name: Blue
    units:
      - {name: Xray, class: Leander, at: [150, 60], heading: 270}
      - {name: Yankee, class: Tribal, at: [135, 90], heading: 0}
      - {name: Zulu, class: Light Fort, at: [175, 85]}
mission:
  Red:
    - {exit: all, edge: west, points: 20}
    - {sink: all, points: card}
  Blue:
    - {cripple: all, points: 25}
    - {survive: [Zulu], points: 5}
