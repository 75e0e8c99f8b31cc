# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Japan
classes:
  Yamato:
    ships: [Yamato, Musashi]
    type: BB
    category: 5
    length: 14.2
    beam: 2.1
    speed: 27
    hull: 101
    armour: 11
    coefficient: 18
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d8}

  Nagato:
    ships: [Nagato, Mutsu]
    type: BB
    category: 5
    length: 12.2
    beam: 1.9
    speed: 25
    hull: 79
    armour: 8
    coefficient: 13
    die: d12
    torpedo: 0
    secondary: {coefficient: 3, die: d8}

  Kongō:
    ships: [Kongō, Hiei, Kirishima, Haruna]
    type: BB
    category: 5
    length: 12.0
    beam: 1.7
    speed: 30
    hull: 72
    armour: 6
    coefficient: 11
    die: d12
    torpedo: 0
    secondary: {coefficient: 3, die: d8}

  Shōkaku:
    ships: [Shōkaku, Zuikaku]
    type: CV
    category: 5
    length: 13.9
    beam: 1.4
    speed: 34
    hull: 64
    armour: 5
    coefficient: 5
    die: d6
    torpedo: 0
    planes: 9

  Takao:
    ships: [Takao, Atago, Maya, Chōkai]
    type: CA
    category: 4
    length: 11.0
    beam: 1.1
    speed: 34
    hull: 46
    armour: 4
    coefficient: 6
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Mogami:
    ships: [Mogami, Mikuma, Suzuya, Kumano]
    type: CA
    category: 4
    length: 10.9
    beam: 1.1
    speed: 35
    hull: 45
    armour: 5
    coefficient: 6
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Sendai:
    ships: [Sendai, Jintsū, Naka]
    type: CL
    category: 3
    length: 8.8
    beam: 0.8
    speed: 35
    hull: 29
    armour: 3
    coefficient: 2
    die: d8
    torpedo: 12

  Fubuki:
    ships: [Fubuki, Shirayuki, Hatsuyuki, Murakumo, Ayanami, Shikinami, Amagiri, Akatsuki, Ikazuchi,
            Inazuma]
    type: DD
    category: 2
    length: 6.4
    beam: 0.6
    speed: 34
    hull: 18
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 12

  Kagerō:
    ships: [Kagerō, Shiranui, Kuroshio, Oyashio, Hatsukaze, Yukikaze, Amatsukaze, Tokitsukaze,
            Isokaze, Hamakaze]
    type: DD
    category: 2
    length: 6.4
    beam: 0.6
    speed: 36
    hull: 18
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 12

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
