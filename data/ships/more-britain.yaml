# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Britain
classes:
  Renown:
    ships: [Renown]
    type: BC
    category: 5
    length: 13.1
    beam: 1.7
    speed: 30
    hull: 70
    armour: 7
    coefficient: 9
    die: d12
    torpedo: 12
    secondary: {coefficient: 2, die: d6}

  Ark Royal:
    ships: [Ark Royal]
    type: CV
    category: 5
    length: 13.2
    beam: 1.6
    speed: 31
    hull: 59
    armour: 4
    coefficient: 4
    die: d6
    torpedo: 0
    planes: 5

  Arethusa:
    ships: [Arethusa, Galatea, Aurora, Penelope]
    type: CL
    category: 3
    length: 8.3
    beam: 0.8
    speed: 32
    hull: 29
    armour: 3
    coefficient: 2
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Dido:
    ships: [Dido, Cleopatra, Euryalus, Naiad, Hermione]
    type: CL
    category: 3
    length: 8.4
    beam: 0.8
    speed: 32
    hull: 30
    armour: 3
    coefficient: 3
    die: d6
    torpedo: 10

  C (Carlisle):
    ships: [Carlisle, Cairo, Calcutta]
    type: CL
    category: 3
    length: 7.4
    beam: 0.7
    speed: 29
    hull: 26
    armour: 3
    coefficient: 2
    die: d6
    torpedo: 0

  Emerald:
    ships: [Emerald, HMS Enterprise]
    type: CL
    category: 3
    length: 9.4
    beam: 0.9
    speed: 33
    hull: 35
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Fiji:
    ships: [Fiji, Jamaica, Kenya, Nigeria, Trinidad]
    type: CL
    category: 3
    length: 9.2
    beam: 1.0
    speed: 32
    hull: 37
    armour: 3
    coefficient: 4
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  A/B:
    ships: [Achates, Active, Antelope]
    type: DD
    category: 2
    length: 5.3
    beam: 0.5
    speed: 35
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  E/F:
    ships: [Faulknor, Fearless, Firedrake, Foresight, Forester, Foxhound, Fury, Encounter]
    type: DD
    category: 2
    length: 5.4
    beam: 0.5
    speed: 36
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  L/M (4-inch):
    ships: [Lance, Lively, Legion]
    type: DD
    category: 2
    length: 6.0
    beam: 0.6
    speed: 36
    hull: 18
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 12

  L/M (4.7-inch):
    ships: [Marne, Matchless]
    type: DD
    category: 2
    length: 6.0
    beam: 0.6
    speed: 36
    hull: 18
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  O/P (4.7-inch):
    ships: [Onslow, Oribi, Offa, Onslaught]
    type: DD
    category: 2
    length: 5.7
    beam: 0.6
    speed: 37
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  O/P (4-inch):
    ships: [Obdurate, Obedient, Orwell, Opportune, Partridge]
    type: DD
    category: 2
    length: 5.7
    beam: 0.6
    speed: 37
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  Hunt (Type II):
    ships: [Avon Vale, Beaufort, Dulverton, Eridge, Hurworth, Southwold, Badsworth, Blankney,
            Middleton, Kujawiak]
    type: DD
    category: 2
    length: 4.6
    beam: 0.5
    speed: 27
    hull: 13
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  J/K/N:
    ships: [Kelvin]
    type: DD
    category: 2
    length: 5.9
    beam: 0.6
    speed: 36
    hull: 17
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 12

  I:
    ships: [Ithuriel]
    type: DD
    category: 2
    length: 5.3
    beam: 0.5
    speed: 36
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  V/W:
    ships: [Vidette, Vortigern, Wrestler]
    type: DD
    category: 2
    length: 5.1
    beam: 0.5
    speed: 34
    hull: 13
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Halcyon:
    ships: [Bramble, Hebe, Speedy]
    type: TB
    category: 2
    length: 4.0
    beam: 0.6
    speed: 17
    hull: 12
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Flower:
    ships: [Hyderabad, Rhododendron]
    type: TB
    category: 2
    length: 3.4
    beam: 0.5
    speed: 16
    hull: 12
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Allied fast freighter:
    ships: [Breconshire, Clan Campbell, Pampas, Talabot, Troilus, Orari, Burdwan, Chant]
    type: AK
    category: 3
    length: 7.8
    beam: 1.0
    speed: 15
    hull: 24
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Allied freighter:
    ships: [Empire Archer, Daldorch, Calobre, Jefferson Myers]
    type: AK
    category: 3
    length: 7.2
    beam: 0.9
    speed: 11
    hull: 23
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Allied tanker:
    ships: [Kentucky, Empire Emerald]
    type: AK
    category: 3
    length: 8.1
    beam: 1.1
    speed: 14
    hull: 27
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0
