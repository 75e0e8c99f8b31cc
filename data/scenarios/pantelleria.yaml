name: Pantelleria
briefing: >-
  15 June 1942, at dawn. Da Zara's cruisers have found the Harpoon convoy on its last stretch to Malta.
  They outrange the whole escort, so Hardy's destroyers must charge while Cairo makes smoke. The Allies
  score for each merchantman that leaves by the east edge, and Italy for each one sunk. Both score for
  enemy warships sunk, and the Allies also for crippling either Italian cruiser.
departures: >-
  One centimetre is about 220 yards. The courses, the stations and the minefield are our estimate, and both
  sides know where the mines lie. The merchantmen have no guns. The bombers, which did most of the harm,
  are left out, and so are Chant, two Hunts and the minesweepers. Smoke, mines, squadrons and scoring use
  our optional rules, which are not official.
it:
  name: Pantelleria
  briefing: >-
    15 giugno 1942, all'alba. Gli incrociatori di Da Zara hanno trovato il convoglio Harpoon nell'ultimo
    tratto verso Malta. Tirano più lontano di tutta la scorta: i caccia di Hardy devono farsi sotto, mentre
    il Cairo stende il fumo. Gli Alleati fanno punti per ogni mercantile che esce dal bordo est, l'Italia
    per ogni mercantile affondato. Entrambi ne fanno affondando navi da guerra, e gli Alleati anche
    dimezzando lo scafo dei due incrociatori italiani.
  departures: >-
    Un centimetro vale circa 200 metri. Le rotte, le posizioni e il campo minato sono una nostra stima, ed
    entrambi sanno dove sono le mine. I mercantili sono disarmati. Mancano i bombardieri, che fecero i danni
    maggiori, e mancano il Chant, due Hunt e i dragamine. Fumo, mine, squadriglie e punteggio seguono le
    nostre regole opzionali, che non sono ufficiali.
table: [240, 180]
turns: 8
modules: [smoke, evasion, barrage, secondaries]
minefields:
  - {name: Levante, centre: [224, 122], radius: 10}
mission:
  Italy:
    - {sink: [Troilus, Orari, Burdwan, Kentucky], points: 20}
    - {sink: [Cairo], points: 10}
    - {sink: [Bedouin, Partridge, Ithuriel, Marne, Matchless, Blankney, Kujawiak], points: 5}
  Allies:
    - {exit: [Troilus, Orari, Burdwan, Kentucky], edge: east, points: 20}
    - {cripple: [Eugenio di Savoia, Raimondo Montecuccoli], points: 10}
    - {sink: [Eugenio di Savoia, Raimondo Montecuccoli], points: 15}
    - {sink: [Alfredo Oriani, Ascari, Premuda, Ugolino Vivaldi, Lanzerotto Malocello], points: 8}
sides:
  - name: Italy
    units:
      - {name: Eugenio di Savoia, at: [184, 138], heading: 150, admiral: 2, speed: 28}
      - {name: Raimondo Montecuccoli, at: [177, 150], heading: 150, speed: 28}
      - {name: Alfredo Oriani, at: [194, 128], heading: 150, speed: 28, squadron: Decima}
      - {name: Ascari, at: [198, 136], heading: 150, speed: 28, squadron: Decima}
      - {name: Premuda, at: [193, 145], heading: 150, speed: 28, squadron: Decima}
      - {name: Ugolino Vivaldi, at: [168, 160], heading: 150, speed: 28, squadron: Quattordicesima}
      - {name: Lanzerotto Malocello, at: [163, 169], heading: 150, speed: 28, squadron: Quattordicesima}
  - name: Allies
    units:
      - {name: Cairo, at: [166, 50], heading: 115, admiral: 1, speed: 12}
      - {name: Bedouin, at: [158, 66], heading: 115, speed: 18, squadron: Scurfield}
      - {name: Partridge, at: [149, 70], heading: 115, speed: 18, squadron: Scurfield}
      - {name: Ithuriel, at: [140, 74], heading: 115, speed: 18, squadron: Scurfield}
      - {name: Marne, at: [131, 78], heading: 115, speed: 18, squadron: Harpoon}
      - {name: Matchless, at: [122, 82], heading: 115, speed: 18, squadron: Harpoon}
      - {name: Blankney, at: [130, 62], heading: 115, speed: 12, squadron: Hunts}
      - {name: Kujawiak, at: [126, 52], heading: 115, speed: 12, squadron: Hunts}
      - {name: Kentucky, at: [150, 44], heading: 115, speed: 12, card: {coefficient: 0, die: none}}
      - {name: Troilus, at: [154, 53], heading: 115, speed: 12, card: {coefficient: 0, die: none}}
      - {name: Burdwan, at: [139, 49], heading: 115, speed: 12, card: {coefficient: 0, die: none}}
      - {name: Orari, at: [143, 58], heading: 115, speed: 12, card: {coefficient: 0, die: none}}
