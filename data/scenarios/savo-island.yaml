name: Savo Island
briefing: >-
  The night of 9 August 1942, off Guadalcanal. Mikawa's column has passed the pickets unseen. The Allied
  cruisers that guard the landing are slow, tired and split in two groups. Each side scores for every enemy
  sunk, most for heavy cruisers. Japan also scores for each heavy cruiser that leaves by the east edge,
  towards the transports.
departures: >-
  One centimetre is about 300 yards. The coast, the stations, the visibility and the radar ranges are our
  estimate. The Japanese had no radar: on their cards it stands for their lookouts and flares. Allied radar
  is short, because of the land. The Allies may fire back at once, and Japanese torpedoes reach no further
  than others. Night, squadrons and scoring use our optional rules, which are not official.
it:
  name: Isola di Savo
  briefing: >-
    La notte del 9 agosto 1942, davanti a Guadalcanal. La colonna di Mikawa ha superato non vista i caccia
    di guardia. Gli incrociatori alleati che proteggono lo sbarco procedono lenti, con gli equipaggi stanchi,
    divisi in due gruppi. Ciascuno fa punti per ogni nemico affondato, soprattutto per gli incrociatori
    pesanti. Il Giappone ne fa anche per ogni incrociatore pesante che esce dal bordo est, verso i trasporti.
  departures: >-
    Un centimetro vale circa 275 metri. La costa, le posizioni, la visibilità e la portata dei radar sono una
    nostra stima. I giapponesi non avevano radar: sulle loro schede rappresenta le vedette e i bengala.
    Quello alleato ha poca portata, per la terra vicina. Gli Alleati possono rispondere subito, e i siluri
    giapponesi non arrivano più lontano degli altri. Notte, squadriglie e punteggio seguono le nostre regole
    opzionali, che non sono ufficiali.
table: [240, 180]
turns: 8
modules: [evasion, barrage, secondaries]
visibility: 25
islands:
  - {name: Savo, centre: [90, 108], radius: 13}
  - {name: Guadalcanal, outline: [[44, 0], [62, 22], [84, 32], [108, 18], [146, 6], [160, 0]]}
mission:
  Japan:
    - {sink: [Canberra, Chicago, Vincennes, Quincy, Astoria], points: 20}
    - {sink: [Patterson, Bagley, Helm, Wilson, Blue, Ralph Talbot], points: 5}
    - {exit: [Chōkai, Aoba, Kako, Kinugasa, Furutaka], edge: east, points: 10}
  Allies:
    - {sink: [Chōkai, Aoba, Kako, Kinugasa, Furutaka], points: 22}
    - {sink: [Tenryū, Yūbari], points: 12}
    - {sink: [Yūnagi], points: 5}
sides:
  - name: Japan
    units:
      - {name: Chōkai, at: [104, 62], heading: 115, admiral: 3, speed: 26, card: {radar: 55}}
      - {name: Aoba, at: [92, 68], heading: 115, speed: 26, card: {radar: 55}}
      - {name: Kako, at: [81, 73], heading: 115, speed: 26, card: {radar: 55}}
      - {name: Kinugasa, at: [70, 78], heading: 115, speed: 26, card: {radar: 55}}
      - {name: Furutaka, at: [59, 83], heading: 115, speed: 26, card: {radar: 55}}
      - {name: Tenryū, at: [49, 88], heading: 115, speed: 26, card: {radar: 55}}
      - {name: Yūbari, at: [40, 92], heading: 115, speed: 26, card: {radar: 55}}
      - {name: Yūnagi, at: [31, 96], heading: 115, speed: 26, card: {radar: 55}}
  - name: Allies
    units:
      - {name: Canberra, at: [148, 46], heading: 310, speed: 12}
      - {name: Chicago, at: [158, 38], heading: 310, admiral: 1, speed: 12, card: {radar: 30}}
      - {name: Patterson, at: [136, 42], heading: 310, speed: 12, squadron: Lunga}
      - {name: Bagley, at: [150, 59], heading: 310, speed: 12, squadron: Lunga}
      - {name: Vincennes, at: [180, 96], heading: 315, admiral: 1, speed: 10}
      - {name: Quincy, at: [189, 87], heading: 315, speed: 10}
      - {name: Astoria, at: [198, 78], heading: 315, speed: 10}
      - {name: Helm, at: [168, 95], heading: 315, speed: 10, squadron: Tulagi}
      - {name: Wilson, at: [181, 108], heading: 315, speed: 10, squadron: Tulagi}
      - {name: Blue, at: [36, 50], heading: 230, speed: 12, card: {radar: 30}}
      - {name: Ralph Talbot, at: [66, 152], heading: 70, speed: 12, card: {radar: 30}}
