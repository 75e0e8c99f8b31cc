name: Training
briefing: >-
  A cruiser and her escort on each side, with one island between them.
  It is small enough to learn the orders on, and still has guns, torpedoes and a line of sight to argue about.
departures: The action is invented.
it:
  name: Addestramento
  briefing: >-
    Un incrociatore e la sua scorta per parte, con un'isola in mezzo.
    È abbastanza piccolo per imparare gli ordini, e ha comunque cannoni, siluri e una linea di vista su cui discutere.
  departures: Lo scontro è inventato.
table: [180, 120]
turns: 6
islands:
  - {name: Rock, centre: [110, 60], radius: 8}
sides:
  - name: Italy
    units:
      - {name: Zara, at: [40, 28], heading: 90, admiral: 2, formation: line}
      - {name: Lupo, at: [24, 28], heading: 90, formation: line}
  - name: Britain
    units:
      - {name: Ajax, at: [40, 92], heading: 90, admiral: 1, formation: line}
      - {name: Nubian, at: [26, 92], heading: 90, formation: line}
