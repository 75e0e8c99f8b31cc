name: Training
briefing: >-
  A cruiser and a destroyer on each side, with one island between them. It is small enough to learn
  the orders on, and still has guns, torpedoes and a line of sight to argue about.
departures: The action is invented.
it:
  name: Addestramento
  briefing: >-
    Un incrociatore e un cacciatorpediniere per parte, con un'isola in mezzo. È abbastanza piccolo per
    imparare gli ordini, e ha comunque cannoni, siluri e una linea di vista su cui discutere.
  departures: Lo scontro è inventato.
table: [180, 120]
turns: 6
islands:
  - {name: Rock, centre: [110, 60], radius: 8}
sides:
  - name: Italy
    units:
      - {name: Trento, at: [40, 28], heading: 90, admiral: 2, formation: line}
      - {name: Lanciere, at: [24, 28], heading: 90, formation: line}
  - name: Britain
    units:
      - {name: Exeter, at: [40, 92], heading: 90, admiral: 1, formation: line}
      - {name: Nubian, at: [24, 92], heading: 90, formation: line}
