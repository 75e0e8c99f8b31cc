name: Cape Teulada
briefing: >-
  27 November 1940, south of Sardinia. Somerville stands between the Italian fleet and a convoy for Malta.
  The cruisers meet first. Campioni has the best battleship, but only the British have a carrier. Each side
  scores for every enemy sunk, most for battleships and the carrier, and for crippling those. Italy also
  scores for each battleship or cruiser that leaves by the south edge, towards the convoy.
departures: >-
  One centimetre is about 250 yards. The courses and the places of the groups are our estimate. The heavy
  ships are nearer than they were, and the Italians steer east, to stay on the table. Twelve ships a side
  stand for larger fleets, and the convoy and the Italian bombers are left out. Planes, smoke, squadrons
  and scoring use our optional rules, which are not official.
it:
  name: Capo Teulada
  briefing: >-
    27 novembre 1940, a sud della Sardegna. Somerville si è messo tra la flotta italiana e un convoglio per
    Malta. I primi a incontrarsi sono gli incrociatori. Campioni ha la corazzata migliore, ma solo i
    britannici hanno una portaerei. Ciascuno fa punti per ogni nemico affondato. Corazzate e portaerei
    valgono di più, e danno punti già a metà scafo. L'Italia ne fa anche per ogni corazzata o incrociatore
    che esce dal bordo sud, verso il convoglio.
  departures: >-
    Un centimetro vale circa 230 metri. Le rotte e le posizioni dei gruppi sono una nostra stima. Le navi
    maggiori sono più vicine del vero, e gli italiani dirigono a est per restare sul tavolo. Dodici navi per
    parte rappresentano flotte più grandi, e mancano il convoglio e i bombardieri italiani. Aerei, fumo,
    squadriglie e punteggio seguono le nostre regole opzionali, che non sono ufficiali.
table: [240, 180]
turns: 8
modules: [smoke, evasion, aircraft, secondaries]
mission:
  Italy:
    - {cripple: [Renown, Ramillies, Ark Royal], points: 10}
    - {sink: [Renown, Ramillies, Ark Royal], points: 20}
    - {sink: [Manchester, Southampton, Sheffield, Newcastle, Berwick], points: 15}
    - {sink: [Faulknor, Forester, Firedrake, Encounter], points: 5}
    - {exit: [Vittorio Veneto, Giulio Cesare, Pola, Fiume, Gorizia, Trieste, Trento, Bolzano], edge: south, points: 10}
  Britain:
    - {cripple: [Vittorio Veneto, Giulio Cesare], points: 20}
    - {sink: [Vittorio Veneto, Giulio Cesare], points: 30}
    - {sink: [Pola, Fiume, Gorizia, Trieste, Trento, Bolzano], points: 20}
    - {sink: [Freccia, Vittorio Alfieri, Lanciere, Ascari], points: 8}
sides:
  - name: Italy
    units:
      - {name: Vittorio Veneto, at: [176, 162], heading: 100, admiral: 1, formation: battleships}
      - {name: Giulio Cesare, at: [160, 165], heading: 100, formation: battleships}
      - {name: Freccia, at: [180, 150], heading: 100, formation: battleships}
      - {name: Pola, at: [126, 146], heading: 90, admiral: 2, formation: first division}
      - {name: Fiume, at: [112, 146], heading: 90, formation: first division}
      - {name: Gorizia, at: [98, 146], heading: 90, formation: first division}
      - {name: Vittorio Alfieri, at: [138, 140], heading: 90, formation: first division}
      - {name: Trieste, at: [72, 146], heading: 90, admiral: 1, formation: third division}
      - {name: Trento, at: [58, 146], heading: 90, formation: third division}
      - {name: Bolzano, at: [44, 146], heading: 90, formation: third division}
      - {name: Lanciere, at: [36, 138], heading: 90, formation: third division, squadron: Dodicesima}
      - {name: Ascari, at: [26, 138], heading: 90, formation: third division, squadron: Dodicesima}
  - name: Britain
    units:
      - {name: Renown, at: [92, 38], heading: 10, admiral: 2}
      - {name: Ramillies, at: [120, 22], heading: 10, speed: 20}
      - {name: Ark Royal, at: [60, 14], heading: 70}
      - {name: Sheffield, at: [58, 60], heading: 10, formation: cruisers}
      - {name: Southampton, at: [71, 60], heading: 10, formation: cruisers}
      - {name: Newcastle, at: [84, 60], heading: 10, formation: cruisers}
      - {name: Manchester, at: [97, 60], heading: 10, admiral: 1, formation: cruisers}
      - {name: Berwick, at: [110, 60], heading: 10, formation: cruisers}
      - {name: Faulknor, at: [128, 52], heading: 10, formation: screen, squadron: Force H}
      - {name: Forester, at: [135, 48], heading: 10, formation: screen, squadron: Force H}
      - {name: Firedrake, at: [142, 44], heading: 10, formation: screen, squadron: Force H}
      - {name: Encounter, at: [149, 40], heading: 10, formation: screen, squadron: Force H}
