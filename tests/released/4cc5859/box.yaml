name: The whole box
table: [240.0, 180.0]
turns: 8
islands:
- name: Rock
  centre: [175.0, 85.0]
  radius: 6.0
sides:
- name: Red
  units:
  - name: Alpha
    class: Zara
    at: [130.0, 70.0]
    heading: 45.0
    card: {planes: 3, radar: 40.0}
  - name: Bravo
    class: Soldati
    at: [140.0, 105.0]
    heading: 90.0
    card: {mines: 2}
- name: Blue
  units:
  - name: Xray
    class: Leander
    at: [150.0, 60.0]
    heading: 270.0
  - name: Yankee
    class: Tribal
    at: [135.0, 90.0]
    heading: 0.0
  - name: Zulu
    class: Light Fort
    at: [175.0, 85.0]
    heading: 0.0
modules: [forts, shoals, mines, missions, smoke, evasion, barrage, aircraft, secondaries, squadrons, night]
shoals:
- name: 'shoal #1'
  centre: [115.0, 100.0]
  radius: 5.0
minefields:
- name: 'minefield #140-78'
  centre: [140.0, 78.0]
  radius: 6.0
  hidden: true
  side: Blue
- name: 'minefield #1'
  centre: [155.0, 105.0]
  radius: 4.0
mission:
  Red:
  - {exit: all, edge: west, points: 20}
  - {sink: all, points: card}
  Blue:
  - {cripple: all, points: 25}
  - survive: [Zulu]
    points: 5
