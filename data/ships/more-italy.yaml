# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Italy
classes:
  Freccia:
    ships: [Freccia, Saetta, Dardo, Strale]
    type: DD
    category: 2
    length: 5.2
    beam: 0.5
    speed: 38
    hull: 14
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Folgore:
    ships: [Folgore, Fulmine, Baleno, Lampo]
    type: DD
    category: 2
    length: 5.2
    beam: 0.5
    speed: 38
    hull: 14
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Premuda:
    ships: [Premuda]
    type: DD
    category: 2
    length: 6.1
    beam: 0.6
    speed: 37
    hull: 17
    armour: 1
    coefficient: 1
    die: d8
    torpedo: 10

  Axis freighter:
    ships: [Duisburg, San Marco, Maria, SS Sagitta, Rina Corrado]
    type: AK
    category: 3
    length: 6.8
    beam: 0.9
    speed: 11
    hull: 21
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Axis tanker:
    ships: [Conte di Misurata, Minatitlan]
    type: AK
    category: 3
    length: 6.5
    beam: 0.8
    speed: 10
    hull: 20
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0
