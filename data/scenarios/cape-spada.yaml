name: Cape Spada
briefing: >-
  19 July 1940, north-west of Crete. Casardi's two fast, thinly armoured cruisers are chasing four
  destroyers when Sydney and Havock come out of the haze to the north. The Italians must hurt Sydney
  quickly, before the destroyers turn back and bring their torpedoes into range.
departures: >-
  It opens as Sydney arrives, at about 200 yards to the centimetre. The flotilla is nearer than it
  was, and Crete is drawn in to the table's edge. There is no haze, and nobody runs short of shells.
it:
  name: Capo Spada
  briefing: >-
    19 luglio 1940, a nord-ovest di Creta. I due incrociatori di Casardi, veloci e poco protetti,
    inseguono quattro cacciatorpediniere quando da nord escono dalla foschia il Sydney e l'Havock. Gli
    italiani devono colpire presto il Sydney, prima che i caccia invertano la rotta e arrivino al lancio.
  departures: >-
    Si comincia all'arrivo del Sydney, a circa 180 metri per centimetro. La flottiglia è più vicina del
    vero, e Creta è portata sul bordo del tavolo. Non c'è foschia, e nessuno resta a corto di colpi.
table: [240, 180]
turns: 4
islands:
  - {name: Cape Spada, outline: [[120, 0], [128, 14], [136, 22], [143, 12], [150, 0]]}
  - {name: Agria Grabusa, centre: [70, 10], radius: 4}
sides:
  - name: Italy
    units:
      - {name: Giovanni delle Bande Nere, at: [72, 62], heading: 90, admiral: 2, formation: second division}
      - {name: Bartolomeo Colleoni, at: [57, 62], heading: 90, formation: second division}
  - name: Allies
    units:
      - {name: Sydney, at: [86, 155], heading: 90, admiral: 2, formation: north}
      - {name: Havock, at: [98, 164], heading: 90, formation: north}
      - {name: Hyperion, at: [178, 112], heading: 60, formation: flotilla}
      - {name: Ilex, at: [170, 107], heading: 60, formation: flotilla}
      - {name: Hero, at: [162, 102], heading: 60, formation: flotilla}
      - {name: Hasty, at: [154, 97], heading: 60, formation: flotilla}
