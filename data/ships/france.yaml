# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: France
classes:
  Richelieu:
    ships: [Richelieu, Jean Bart]
    type: BB
    category: 5
    length: 13.4
    beam: 1.8
    speed: 32
    hull: 77
    armour: 9
    coefficient: 12
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d8}

  Dunkerque:
    ships: [Dunkerque, Strasbourg]
    type: BB
    category: 5
    length: 11.6
    beam: 1.7
    speed: 30
    hull: 65
    armour: 6
    coefficient: 10
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d6}

  Bretagne:
    ships: [Bretagne, Provence]
    type: BB
    category: 5
    length: 9.0
    beam: 1.5
    speed: 20
    hull: 60
    armour: 7
    coefficient: 13
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d6}

  Algérie:
    ships: [Algérie]
    type: CA
    category: 4
    length: 10.1
    beam: 1.1
    speed: 31
    hull: 40
    armour: 4
    coefficient: 5
    die: d10
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Suffren:
    ships: [Suffren, Colbert, Foch, Dupleix]
    type: CA
    category: 4
    length: 10.5
    beam: 1.0
    speed: 31
    hull: 40
    armour: 3
    coefficient: 5
    die: d10
    torpedo: 10

  La Galissonnière:
    ships: [La Galissonnière, Jean de Vienne, Marseillaise, Gloire, Montcalm, Georges Leygues]
    type: CL
    category: 3
    length: 9.7
    beam: 0.9
    speed: 31
    hull: 35
    armour: 4
    coefficient: 3
    die: d8
    torpedo: 8

  Jeanne d'Arc:
    ships: [Jeanne d'Arc]
    type: CL
    category: 3
    length: 9.2
    beam: 1.0
    speed: 25
    hull: 32
    armour: 2
    coefficient: 3
    die: d8
    torpedo: 6

  Le Fantasque:
    ships: [Le Fantasque, Le Malin, Le Terrible, Le Triomphant, L'Indomptable, L'Audacieux]
    type: DD
    category: 2
    length: 7.2
    beam: 0.6
    speed: 37
    hull: 20
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 12

  L'Adroit:
    ships: [L'Adroit, L'Alcyon, Le Mars, Le Fortuné, La Palme, La Railleuse, Brestois, Boulonnais,
            Basque, Forbin]
    type: DD
    category: 2
    length: 5.8
    beam: 0.5
    speed: 33
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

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
