name: Escape from Cape Spada
briefing: >-
  19 July 1940, north-west of Crete. Sydney has come out of the haze, and the destroyers that Casardi was
  chasing have turned on him. His two cruisers must get round to the west and run. Italy scores for each
  cruiser that leaves by the west edge, for crippling Sydney, and for each enemy sunk. The Allies score for
  crippling each cruiser, and again for sinking her.
departures: >-
  One centimetre is about 250 yards. It opens as the Italians turn away, and the positions are our
  estimate. The groups are nearer than they were, and Crete is drawn in to the edge. The Italians are held
  to 32 knots, our guess at their speed in service. Haze, smoke, the squadron and scoring use our optional
  rules, which are not official.
it:
  name: Fuga da Capo Spada
  briefing: >-
    19 luglio 1940, a nord-ovest di Creta. Il Sydney è uscito dalla foschia, e i caccia che Casardi inseguiva
    gli tornano addosso. I suoi due incrociatori devono accostare a ovest e correre. L'Italia fa punti per
    ogni incrociatore che esce dal bordo ovest, dimezzando lo scafo del Sydney, e per ogni nemico affondato.
    Gli Alleati ne fanno dimezzando lo scafo di ciascun incrociatore, e altri affondandolo.
  departures: >-
    Un centimetro vale circa 230 metri. Si comincia mentre gli italiani accostano, e le posizioni sono una
    nostra stima. I gruppi sono più vicini del vero, e Creta è portata sul bordo del tavolo. Gli italiani non
    superano i 32 nodi, la velocità che supponiamo avessero in servizio. Foschia, fumo, squadriglia e
    punteggio seguono le nostre regole opzionali, che non sono ufficiali.
table: [240, 180]
turns: 8
modules: [smoke, evasion, barrage, secondaries]
visibility: 70
islands:
  - {name: Cape Spada, outline: [[120, 0], [128, 14], [136, 22], [143, 12], [150, 0]]}
  - {name: Agria Grabusa, centre: [70, 10], radius: 4}
mission:
  Italy:
    - {exit: [Giovanni delle Bande Nere, Bartolomeo Colleoni], edge: west, points: 30}
    - {cripple: [Sydney], points: 20}
    - {sink: all, points: 20}
  Allies:
    - {cripple: all, points: 8}
    - {sink: all, points: 15}
sides:
  - name: Italy
    units:
      - {name: Giovanni delle Bande Nere, at: [150, 82], heading: 180, admiral: 2, speed: 30, max: 32}
      - {name: Bartolomeo Colleoni, at: [150, 96], heading: 180, speed: 30, max: 32}
  - name: Allies
    units:
      - {name: Sydney, at: [134, 158], heading: 190, admiral: 2, speed: 30}
      - {name: Havock, at: [122, 160], heading: 190, speed: 30}
      - {name: Hyperion, at: [204, 126], heading: 240, speed: 30, squadron: Nicolson}
      - {name: Ilex, at: [212, 131], heading: 240, speed: 30, squadron: Nicolson}
      - {name: Hero, at: [220, 136], heading: 240, speed: 30, squadron: Nicolson}
      - {name: Hasty, at: [228, 141], heading: 240, speed: 30, squadron: Nicolson}
