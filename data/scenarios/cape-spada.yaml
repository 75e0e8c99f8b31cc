name: Cape Spada
briefing: >-
  19 July 1940, north-west of Crete. Casardi's two fast, thinly armoured cruisers are chasing four
  destroyers when Sydney and Havock come out of the haze to the north. The Italians must hurt Sydney
  quickly, before the destroyers turn back and bring their torpedoes into range. The battle was
  one-sided, and so is the game: Italy does well to end it with both cruisers afloat.
departures: >-
  It opens as Sydney arrives, at about 250 yards to the centimetre. The distances between the
  groups are shortened, and Crete is drawn in to the edge. There is no haze, and nobody runs short of shells.
it:
  name: Capo Spada
  briefing: >-
    19 luglio 1940, a nord-ovest di Creta. I due incrociatori di Casardi, veloci e poco protetti,
    inseguono quattro cacciatorpediniere quando da nord escono dalla foschia il Sydney e l'Havock. Gli
    italiani devono colpire presto il Sydney, prima che i caccia invertano la rotta e arrivino al lancio.
    La battaglia fu impari e lo è anche la partita: per l'Italia è un successo salvare i due incrociatori.
  departures: >-
    Si comincia all'arrivo del Sydney, a circa 230 metri per centimetro. Le distanze tra i gruppi sono
    ridotte, e Creta è portata sul bordo del tavolo. Non c'è foschia, e nessuno resta a corto di colpi.
table: [240, 180]
turns: 4
islands:
  - {name: Cape Spada, outline: [[120, 0], [128, 14], [136, 22], [143, 12], [150, 0]]}
  - {name: Agria Grabusa, centre: [70, 10], radius: 4}
sides:
  - name: Italy
    units:
      - {name: Giovanni delle Bande Nere, at: [45, 70], heading: 90, admiral: 2, formation: second division}
      - {name: Bartolomeo Colleoni, at: [30, 70], heading: 90, formation: second division}
  - name: Allies
    units:
      - {name: Sydney, at: [55, 150], heading: 90, admiral: 2, formation: north}
      - {name: Havock, at: [67, 159], heading: 90, formation: north}
      - {name: Hyperion, at: [214, 160], heading: 60, formation: flotilla}
      - {name: Ilex, at: [206, 155], heading: 60, formation: flotilla}
      - {name: Hero, at: [198, 150], heading: 60, formation: flotilla}
      - {name: Hasty, at: [190, 145], heading: 60, formation: flotilla}
