# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Italy
classes:
  Littorio:
    ships: [Littorio, Vittorio Veneto, Roma]
    type: BB
    category: 5
    length: 12.9
    beam: 1.8
    speed: 30
    hull: 81
    armour: 9
    coefficient: 13
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d8}

  Conte di Cavour:
    ships: [Conte di Cavour, Giulio Cesare]
    type: BB
    category: 5
    length: 10.1
    beam: 1.5
    speed: 27
    hull: 65
    armour: 7
    coefficient: 11
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d6}

  Andrea Doria:
    ships: [Andrea Doria, Caio Duilio]
    type: BB
    category: 5
    length: 10.1
    beam: 1.5
    speed: 26
    hull: 64
    armour: 7
    coefficient: 11
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d6}

  Zara:
    ships: [Zara, Fiume, Pola, Gorizia]
    type: CA
    category: 4
    length: 9.9
    beam: 1.1
    speed: 32
    hull: 43
    armour: 5
    coefficient: 5
    die: d10
    torpedo: 0
    secondary: {coefficient: 1, die: d6}

  Trento:
    ships: [Trento, Trieste]
    type: CA
    category: 4
    length: 10.6
    beam: 1.1
    speed: 36
    hull: 41
    armour: 3
    coefficient: 5
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Bolzano:
    ships: [Bolzano]
    type: CA
    category: 4
    length: 10.6
    beam: 1.1
    speed: 36
    hull: 42
    armour: 3
    coefficient: 5
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Alberto di Giussano:
    ships: [Alberto di Giussano, Alberico da Barbiano, Bartolomeo Colleoni,
            Giovanni delle Bande Nere]
    type: CL
    category: 3
    length: 9.2
    beam: 0.8
    speed: 37
    hull: 29
    armour: 2
    coefficient: 3
    die: d8
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  Luigi Cadorna:
    ships: [Luigi Cadorna, Armando Diaz]
    type: CL
    category: 3
    length: 9.2
    beam: 0.8
    speed: 37
    hull: 29
    armour: 2
    coefficient: 3
    die: d8
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  Raimondo Montecuccoli:
    ships: [Raimondo Montecuccoli, Muzio Attendolo]
    type: CL
    category: 3
    length: 9.8
    beam: 0.9
    speed: 37
    hull: 34
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  Duca d'Aosta:
    ships: [Emanuele Filiberto Duca d'Aosta, Eugenio di Savoia]
    type: CL
    category: 3
    length: 10.1
    beam: 0.9
    speed: 37
    hull: 36
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Duca degli Abruzzi:
    ships: [Luigi di Savoia Duca degli Abruzzi, Giuseppe Garibaldi]
    type: CL
    category: 3
    length: 10.1
    beam: 1.0
    speed: 34
    hull: 39
    armour: 4
    coefficient: 4
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Navigatori:
    ships: [Nicoloso da Recco, Emanuele Pessagno, Ugolino Vivaldi, Antonio da Noli, Luca Tarigo,
            Antonio Pigafetta, Lanzerotto Malocello, Leone Pancaldo, Nicolò Zeno, Alvise da Mosto]
    type: DD
    category: 2
    length: 5.8
    beam: 0.6
    speed: 32
    hull: 17
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 10

  Maestrale:
    ships: [Maestrale, Grecale, Libeccio, Scirocco]
    type: DD
    category: 2
    length: 5.8
    beam: 0.6
    speed: 38
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Oriani:
    ships: [Alfredo Oriani, Vittorio Alfieri, Giosuè Carducci, Vincenzo Gioberti]
    type: DD
    category: 2
    length: 5.8
    beam: 0.6
    speed: 38
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Soldati:
    ships: [Alpino, Artigliere, Ascari, Aviere, Bersagliere, Carabiniere, Corazziere, Fuciliere,
            Granatiere, Lanciere]
    type: DD
    category: 2
    length: 5.8
    beam: 0.6
    speed: 38
    hull: 17
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Turbine:
    ships: [Turbine, Aquilone, Borea, Espero, Euro, Nembo, Ostro, Zeffiro]
    type: DD
    category: 2
    length: 5.0
    beam: 0.5
    speed: 33
    hull: 13
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Spica:
    ships: [Lupo, Lince, Libra, Lira, Sagittario, Cigno, Cassiopea, Circe, Airone, Ariel]
    type: TB
    category: 2
    length: 4.5
    beam: 0.4
    speed: 34
    hull: 11
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 8

  MAS 501:
    ships: [MAS 501, MAS 502, MAS 503, MAS 504, MAS 505, MAS 507]
    type: MTB
    category: 1
    length: 0.9
    beam: 0.2
    speed: 44
    hull: 2
    armour: 1
    coefficient: 0
    die: none
    torpedo: 6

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
