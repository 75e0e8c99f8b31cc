# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: France
classes:
  Commandant Teste:
    ships: [Commandant Teste]
    type: CV
    category: 5
    length: 9.0
    beam: 1.5
    speed: 21
    hull: 40
    armour: 3
    coefficient: 2
    die: d6
    torpedo: 0

  Mogador:
    ships: [Mogador, Volta]
    type: DD
    category: 2
    length: 7.4
    beam: 0.7
    speed: 39
    hull: 21
    armour: 1
    coefficient: 3
    die: d6
    torpedo: 12

  Vauquelin:
    ships: [Vauquelin, Kersaint, Cassard, Tartu]
    type: DD
    category: 2
    length: 7.0
    beam: 0.6
    speed: 36
    hull: 20
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 11

  Chacal:
    ships: [Chacal, Tigre, Lynx]
    type: DD
    category: 2
    length: 6.9
    beam: 0.6
    speed: 36
    hull: 18
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10
