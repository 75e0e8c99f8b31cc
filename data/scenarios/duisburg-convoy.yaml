name: The Duisburg Convoy
briefing: >-
  The night of 9 November 1941, in the Ionian Sea. Agnew's four ships from Malta have crept up on a convoy
  for Tripoli. They have radar and the escort has none, but two heavy cruisers are somewhere astern.
  Britain scores for each merchantman sunk, and less for each warship. The Axis scores for each
  merchantman that leaves by the south edge, and for each British ship sunk.
departures: >-
  One centimetre is about 200 yards, and the columns are spread wider than they were. Courses, stations,
  visibility and radar ranges are our estimate. Accounts differ on how far off the covering cruisers were,
  and we take about nine miles. Rina Corrado and six destroyers are left out, and the merchantmen have no
  guns. Night, smoke, squadrons and scoring use our optional rules, which are not official.
it:
  name: Il convoglio Duisburg
  briefing: >-
    La notte del 9 novembre 1941, nello Ionio. Le quattro navi di Agnew, uscite da Malta, sono arrivate non
    viste addosso a un convoglio per Tripoli. Hanno il radar e la scorta no, ma da qualche parte, a poppa,
    ci sono due incrociatori pesanti. I britannici fanno punti per ogni mercantile affondato, e meno per le
    navi da guerra. L'Asse ne fa per ogni mercantile che esce dal bordo sud, e per ogni nave britannica affondata.
  departures: >-
    Un centimetro vale circa 180 metri, e le colonne sono più distanziate del vero. Rotte, posizioni,
    visibilità e portata dei radar sono una nostra stima. Sulla distanza degli incrociatori di scorta le
    fonti non concordano: qui sono circa nove miglia. Mancano il Rina Corrado e sei caccia, e i mercantili
    sono disarmati. Notte, fumo, squadriglie e punteggio seguono le nostre regole opzionali, che non sono ufficiali.
table: [240, 180]
turns: 7
modules: [smoke, evasion, barrage]
visibility: 25
mission:
  Britain:
    - {sink: [Duisburg, San Marco, Conte di Misurata, Minatitlan, Maria, SS Sagitta], points: 35}
    - {sink: [Trieste, Trento], points: 25}
    - {sink: [Maestrale, Euro, Fulmine, Grecale], points: 15}
  Axis:
    - {exit: [Duisburg, San Marco, Conte di Misurata, Minatitlan, Maria, SS Sagitta], edge: south, points: 8}
    - {sink: [Aurora, Penelope], points: 10}
    - {sink: [Lance, Lively], points: 5}
sides:
  - name: Britain
    units:
      - {name: Aurora, at: [112, 78], heading: 100, admiral: 3, speed: 20, card: {radar: 60}}
      - {name: Lance, at: [102, 80], heading: 100, speed: 20, squadron: Force K, card: {radar: 45}}
      - {name: Penelope, at: [92, 82], heading: 100, speed: 20, card: {radar: 60}}
      - {name: Lively, at: [82, 84], heading: 100, speed: 20, squadron: Force K, card: {radar: 45}}
  - name: Axis
    units:
      - {name: Duisburg, at: [138, 40], heading: 170, speed: 9, card: {coefficient: 0, die: none}}
      - {name: San Marco, at: [136, 50], heading: 170, speed: 9, card: {coefficient: 0, die: none}}
      - {name: Conte di Misurata, at: [134, 60], heading: 170, speed: 9, card: {coefficient: 0, die: none}}
      - {name: Minatitlan, at: [148, 42], heading: 170, speed: 9, card: {coefficient: 0, die: none}}
      - {name: Maria, at: [146, 52], heading: 170, speed: 9, card: {coefficient: 0, die: none}}
      - {name: SS Sagitta, at: [144, 62], heading: 170, speed: 9, card: {coefficient: 0, die: none}}
      - {name: Maestrale, at: [145, 30], heading: 170, admiral: 1, speed: 9}
      - {name: Euro, at: [127, 40], heading: 170, speed: 9, squadron: Scorta}
      - {name: Fulmine, at: [124, 54], heading: 170, speed: 9, squadron: Scorta}
      - {name: Grecale, at: [139, 75], heading: 170, speed: 9}
      - {name: Trieste, at: [150, 146], heading: 170, admiral: 1, speed: 12}
      - {name: Trento, at: [148, 160], heading: 170, speed: 12}
