# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Japan
classes:
  Aoba:
    ships: [Aoba, Kinugasa]
    type: CA
    category: 4
    length: 10.0
    beam: 1.0
    speed: 33
    hull: 38
    armour: 3
    coefficient: 3
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Furutaka:
    ships: [Furutaka, Kako]
    type: CA
    category: 4
    length: 10.0
    beam: 0.9
    speed: 33
    hull: 37
    armour: 3
    coefficient: 3
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Tenryū:
    ships: [Tenryū, Tatsuta]
    type: CL
    category: 3
    length: 7.7
    beam: 0.7
    speed: 33
    hull: 23
    armour: 3
    coefficient: 1
    die: d8
    torpedo: 10

  Yūbari:
    ships: [Yūbari]
    type: CL
    category: 3
    length: 7.5
    beam: 0.6
    speed: 36
    hull: 22
    armour: 3
    coefficient: 2
    die: d8
    torpedo: 8

  Kamikaze:
    ships: [Kamikaze, Yūnagi, Asanagi, Oite]
    type: DD
    category: 2
    length: 5.5
    beam: 0.5
    speed: 37
    hull: 14
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10
