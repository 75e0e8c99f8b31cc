# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Germany
classes:
  Bismarck:
    ships: [Bismarck, Tirpitz]
    type: BB
    category: 5
    length: 13.6
    beam: 1.9
    speed: 30
    hull: 81
    armour: 9
    coefficient: 12
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d8}

  Scharnhorst:
    ships: [Scharnhorst, Gneisenau]
    type: BB
    category: 5
    length: 12.7
    beam: 1.6
    speed: 31
    hull: 72
    armour: 9
    coefficient: 9
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d8}

  Deutschland:
    ships: [Admiral Graf Spee, Admiral Scheer, Lützow]
    type: CA
    category: 4
    length: 10.1
    beam: 1.2
    speed: 29
    hull: 44
    armour: 3
    coefficient: 6
    die: d12
    torpedo: 12
    secondary: {coefficient: 1, die: d8}

  Admiral Hipper:
    ships: [Admiral Hipper, Blücher, Prinz Eugen]
    type: CA
    category: 4
    length: 11.5
    beam: 1.2
    speed: 32
    hull: 48
    armour: 3
    coefficient: 5
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Königsberg:
    ships: [Königsberg, Karlsruhe, Köln]
    type: CL
    category: 3
    length: 9.4
    beam: 0.8
    speed: 32
    hull: 33
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 12

  Leipzig:
    ships: [Leipzig, Nürnberg]
    type: CL
    category: 3
    length: 9.6
    beam: 0.9
    speed: 32
    hull: 32
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 12

  Type 1934:
    ships: [Leberecht Maass, Georg Thiele, Max Schultz, Richard Beitzen]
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
    ships: [Z23, Z24, Z25, Z26, Z27, Z29, Z30, Z31]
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

  Type 23:
    ships: [Möwe, Falke, Greif, Kondor, Albatros, Seeadler]
    type: TB
    category: 2
    length: 4.7
    beam: 0.4
    speed: 33
    hull: 11
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  S 26:
    ships: [S 26, S 27, S 28, S 29]
    type: MTB
    category: 1
    length: 1.9
    beam: 0.3
    speed: 39
    hull: 4
    armour: 1
    coefficient: 0
    die: none
    torpedo: 6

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
