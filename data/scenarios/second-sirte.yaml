name: Second Sirte
briefing: >-
  22 March 1942, in a rising gale. Littorio is coming down on a convoy for Malta. Vian has only light
  cruisers and destroyers, so he must hide it in smoke and threaten torpedoes. Britain scores for each
  merchantman that leaves by the west edge, for crippling Littorio, and for each enemy sunk. Italy scores
  for each ship sunk, and most by far for the merchantmen.
departures: >-
  One centimetre is about 200 yards. The positions and the visibility are our estimate, and there is no radar.
  The convoy steers west, and two unarmed ships stand for four. The gale holds the Italians to 26 knots,
  and smoke does not drift. The bombers, Carlisle, the Hunts and five other British destroyers are left
  out. Smoke, weather, squadrons and scoring use our optional rules, which are not official.
it:
  name: Seconda Sirte
  briefing: >-
    22 marzo 1942, con la burrasca che monta. La Littorio scende su un convoglio per Malta. Vian ha solo
    incrociatori leggeri e caccia: deve nasconderlo nel fumo e minacciare il lancio dei siluri. I britannici
    fanno punti per ogni mercantile che esce dal bordo ovest, dimezzando lo scafo della Littorio, e per ogni
    nemico affondato. L'Italia ne fa per ogni nave affondata, e i mercantili valgono molto più delle altre.
  departures: >-
    Un centimetro vale circa 180 metri. Posizioni e visibilità sono una nostra stima, e non c'è radar. Il
    convoglio dirige a ovest, e due navi disarmate ne rappresentano quattro. Il mare limita gli italiani a
    26 nodi, e il vento non sposta il fumo. Mancano i bombardieri, il Carlisle, gli Hunt e altri cinque
    caccia britannici. Fumo, maltempo, squadriglie e punteggio seguono le nostre regole opzionali, che non
    sono ufficiali.
table: [240, 180]
turns: 8
modules: [smoke, evasion, barrage, secondaries]
visibility: 70
mission:
  Italy:
    - {sink: [Breconshire, Talabot], points: 35}
    - {sink: [Cleopatra, Euryalus, Dido, Penelope], points: 10}
    - {sink: [Jervis, Kipling, Kingston, Sikh, Lively, Havock], points: 5}
  Britain:
    - {exit: [Breconshire, Talabot], edge: west, points: 21}
    - {cripple: [Littorio], points: 20}
    - {sink: [Littorio, Gorizia, Trento, Giovanni delle Bande Nere], points: 15}
    - {sink: [Aviere, Ascari, Alfredo Oriani, Alpino, Bersagliere, Fuciliere, Lanciere], points: 5}
sides:
  - name: Italy
    units:
      - {name: Littorio, at: [176, 146], heading: 230, admiral: 2, speed: 22, max: 26}
      - {name: Aviere, at: [186, 140], heading: 230, speed: 22, max: 26, squadron: Undicesima}
      - {name: Ascari, at: [193, 146], heading: 230, speed: 22, max: 26, squadron: Undicesima}
      - {name: Alfredo Oriani, at: [200, 152], heading: 230, speed: 22, max: 26, squadron: Undicesima}
      - {name: Gorizia, at: [142, 142], heading: 230, admiral: 1, speed: 22, max: 26}
      - {name: Trento, at: [153, 151], heading: 230, speed: 22, max: 26}
      - {name: Giovanni delle Bande Nere, at: [164, 160], heading: 230, speed: 22, max: 26}
      - {name: Alpino, at: [128, 148], heading: 230, speed: 22, max: 26, squadron: Tredicesima}
      - {name: Bersagliere, at: [135, 154], heading: 230, speed: 22, max: 26, squadron: Tredicesima}
      - {name: Fuciliere, at: [142, 160], heading: 230, speed: 22, max: 26, squadron: Tredicesima}
      - {name: Lanciere, at: [149, 166], heading: 230, speed: 22, max: 26, squadron: Tredicesima}
  - name: Britain
    units:
      - {name: Cleopatra, at: [104, 68], heading: 270, admiral: 3, formation: cruisers}
      - {name: Euryalus, at: [116, 68], heading: 270, formation: cruisers}
      - {name: Dido, at: [128, 68], heading: 270, formation: cruisers}
      - {name: Penelope, at: [140, 68], heading: 270, formation: cruisers}
      - {name: Jervis, at: [118, 52], heading: 270, squadron: Alexandria}
      - {name: Kipling, at: [128, 52], heading: 270, squadron: Alexandria}
      - {name: Kingston, at: [138, 52], heading: 270, squadron: Alexandria}
      - {name: Sikh, at: [72, 72], heading: 270, squadron: Micklethwait}
      - {name: Lively, at: [82, 72], heading: 270, squadron: Micklethwait}
      - {name: Havock, at: [92, 72], heading: 270, squadron: Micklethwait}
      - {name: Breconshire, at: [94, 24], heading: 270, speed: 12, card: {coefficient: 0, die: none}}
      - {name: Talabot, at: [100, 16], heading: 270, speed: 12, card: {coefficient: 0, die: none}}
