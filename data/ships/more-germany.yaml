# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Germany
classes:
  Emden:
    ships: [Emden]
    type: CL
    category: 3
    length: 8.4
    beam: 0.8
    speed: 30
    hull: 29
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 8

  Type 1934A:
    ships: [Friedrich Eckoldt, Theodor Riedel, Paul Jacobi, Hermann Schoemann, Hans Lody,
            Friedrich Ihn]
    type: DD
    category: 2
    length: 6.4
    beam: 0.6
    speed: 36
    hull: 19
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  Type 1936A:
    ships: [Z31]
    type: DD
    category: 2
    length: 6.9
    beam: 0.6
    speed: 36
    hull: 20
    armour: 1
    coefficient: 1
    die: d8
    torpedo: 12

  R 17:
    ships: [R 18, R 19]
    type: MTB
    category: 1
    length: 2.0
    beam: 0.3
    speed: 21
    hull: 4
    armour: 1
    coefficient: 0
    die: none
    torpedo: 0
