name: Barents Sea
briefing: >-
  31 December 1942, in polar twilight. Admiral Hipper comes down from the north to draw off Sherbrooke's
  destroyers, while Lützow closes on the convoy from the south. Burnett's two cruisers are on their way.
  Germany scores for each ship sunk, most for merchantmen. Britain scores for each merchantman that leaves
  by the east edge, for each enemy sunk, and most for crippling either heavy ship.
departures: >-
  One centimetre is about 300 yards. Lützow and Burnett were an hour or more away, and here they are much
  nearer. Their places, the visibility and the radar ranges are our estimate. Four unarmed ships stand for
  the convoy, and only part of the escort is present. There are no snow squalls. Twilight, smoke,
  squadrons and scoring use our optional rules, which are not official.
it:
  name: Mare di Barents
  briefing: >-
    31 dicembre 1942, nel crepuscolo polare. L'Admiral Hipper scende da nord per tirarsi dietro i caccia di
    Sherbrooke, mentre il Lützow serra sul convoglio da sud. I due incrociatori di Burnett stanno accorrendo.
    La Germania fa punti per ogni nave affondata, soprattutto per i mercantili. I britannici ne fanno per ogni
    mercantile che esce dal bordo est, per ogni nemico affondato, e più ancora dimezzando lo scafo delle due
    navi maggiori.
  departures: >-
    Un centimetro vale circa 275 metri. Il Lützow e Burnett erano a un'ora o più di distanza, e qui sono molto
    più vicini. Le loro posizioni, la visibilità e la portata dei radar sono una nostra stima. Quattro navi
    disarmate rappresentano il convoglio, e c'è solo una parte della scorta. Non ci sono bufere di neve.
    Crepuscolo, fumo, squadriglie e punteggio seguono le nostre regole opzionali, che non sono ufficiali.
table: [240, 180]
turns: 8
modules: [smoke, evasion, barrage, secondaries]
visibility: 45
mission:
  Germany:
    - {sink: [Empire Archer, Daldorch, Calobre, Empire Emerald], points: 35}
    - {sink: [Sheffield, Jamaica], points: 20}
    - {sink: [Onslow, Orwell, Obedient, Obdurate, Achates, Hyderabad], points: 8}
  Britain:
    - {exit: [Empire Archer, Daldorch, Calobre, Empire Emerald], edge: east, points: 10}
    - {cripple: [Admiral Hipper, Lützow], points: 12}
    - {sink: all, points: 3}
sides:
  - name: Germany
    units:
      - {name: Admiral Hipper, at: [119, 142], heading: 140, admiral: 1, formation: north, card: {radar: 55}}
      - {name: Friedrich Eckoldt, at: [102, 140], heading: 140, formation: north, squadron: Nord}
      - {name: Richard Beitzen, at: [96, 147], heading: 140, formation: north, squadron: Nord}
      - {name: Z29, at: [90, 154], heading: 140, formation: north, squadron: Nord}
      - {name: Lützow, at: [62, 20], heading: 70, formation: south, card: {radar: 55}}
      - {name: Theodor Riedel, at: [50, 26], heading: 70, formation: south, squadron: Süd}
      - {name: Z30, at: [41, 23], heading: 70, formation: south, squadron: Süd}
      - {name: Z31, at: [32, 20], heading: 70, formation: south, squadron: Süd}
  - name: Britain
    units:
      - {name: Onslow, at: [150, 98], heading: 70, admiral: 3, speed: 20, squadron: Sherbrooke}
      - {name: Orwell, at: [141, 95], heading: 70, speed: 20, squadron: Sherbrooke}
      - {name: Obedient, at: [148, 78], heading: 70, speed: 20, squadron: Sherbrooke}
      - {name: Obdurate, at: [139, 75], heading: 70, speed: 20, squadron: Sherbrooke}
      - {name: Achates, at: [162, 94], heading: 90, speed: 12}
      - {name: Hyderabad, at: [170, 62], heading: 90, speed: 9}
      - {name: Sheffield, at: [196, 168], heading: 220, admiral: 2, formation: cruisers, card: {radar: 70}}
      - {name: Jamaica, at: [208, 172], heading: 220, formation: cruisers, card: {radar: 70}}
      - {name: Empire Archer, at: [178, 84], heading: 90, speed: 9, card: {coefficient: 0, die: none}}
      - {name: Daldorch, at: [178, 73], heading: 90, speed: 9, card: {coefficient: 0, die: none}}
      - {name: Calobre, at: [166, 73], heading: 90, speed: 9, card: {coefficient: 0, die: none}}
      - {name: Empire Emerald, at: [166, 84], heading: 90, speed: 9, card: {coefficient: 0, die: none}}
