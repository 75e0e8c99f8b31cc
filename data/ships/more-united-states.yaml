# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: United States
classes:
  Northampton:
    ships: [Northampton, Chester, Louisville, Chicago, Houston, Augusta]
    type: CA
    category: 4
    length: 9.9
    beam: 1.1
    speed: 33
    hull: 39
    armour: 3
    coefficient: 5
    die: d10
    torpedo: 0
    secondary: {coefficient: 1, die: d6}

  Bagley:
    ships: [Bagley, Blue, Helm, Patterson, Ralph Talbot, Jarvis, Mugford, Henley]
    type: DD
    category: 2
    length: 5.6
    beam: 0.6
    speed: 37
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  Benham:
    ships: [Benham, Ellet, Sterett, Wilson]
    type: DD
    category: 2
    length: 5.6
    beam: 0.6
    speed: 38
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12
