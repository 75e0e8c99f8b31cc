name: Mers-el-Kébir
briefing: >-
  3 July 1940, near Oran. Talks have failed, and Somerville opens fire on the ships of a recent ally.
  Gensoul's fleet lies stopped behind the mole, with mines in the gate. Britain scores for crippling the
  four French battleships, and again for sinking them. France scores for each ship that leaves by the east
  edge, most for Dunkerque and Strasbourg, and for crippling any of the four large British ships.
departures: >-
  One centimetre is about 200 yards, but the harbour is drawn far larger, so that ships can steer in it.
  The French have cast off and face the gate. Their battleships have about half their coefficient, for
  their masked guns. The coast, the mines and the British stations are our estimate. Kersaint and the
  Gambetta battery are left out. Forts, mines, planes and scoring use our optional rules, which are not official.
it:
  name: Mers-el-Kébir
  briefing: >-
    3 luglio 1940, presso Orano. Le trattative sono fallite, e Somerville apre il fuoco sugli alleati di
    ieri. La squadra di Gensoul è ferma dietro il molo, e l'imboccatura è minata. I britannici fanno punti
    dimezzando lo scafo delle quattro corazzate francesi, e altri affondandole. La Francia ne fa per ogni
    nave che esce dal bordo est, soprattutto per Dunkerque e Strasbourg, e dimezzando lo scafo delle
    quattro grandi navi britanniche.
  departures: >-
    Un centimetro vale circa 180 metri, ma il porto è molto ingrandito, perché vi si possa manovrare. I
    francesi hanno mollato gli ormeggi e hanno la prua sull'uscita. Le loro corazzate, che si coprivano il
    tiro a vicenda, hanno circa metà del coefficiente. La costa, le mine e le posizioni britanniche sono una
    nostra stima. Mancano il Kersaint e la batteria Gambetta. Forti, mine, aerei e punteggio seguono le
    nostre regole opzionali, che non sono ufficiali.
table: [180, 180]
turns: 9
modules: [smoke, evasion, aircraft, secondaries]
islands:
  - name: Algeria
    outline: [[0, 0], [180, 0], [180, 12], [164, 18], [146, 8], [90, 5], [30, 8], [16, 24], [16, 52], [26, 68], [14, 76], [0, 72]]
shoals:
  - {name: Jetée, outline: [[24, 67], [84, 70], [84, 73], [22, 70]], grounds_from: 1}
minefields:
  - {name: Passe, centre: [102, 45], radius: 7}
mission:
  Britain:
    - {cripple: [Dunkerque, Strasbourg, Provence, Bretagne], points: 5}
    - {sink: [Dunkerque, Strasbourg, Provence, Bretagne], points: 9}
  France:
    - {exit: [Dunkerque, Strasbourg], edge: east, points: 25}
    - {exit: [Provence, Bretagne], edge: east, points: 20}
    - {exit: [Commandant Teste, Mogador, Volta, Le Terrible, Tigre, Lynx], edge: east, points: 5}
    - {cripple: [Hood, Valiant, Resolution, Ark Royal], points: 18}
sides:
  - name: Britain
    units:
      - {name: Hood, at: [52, 138], heading: 70, admiral: 2, speed: 20}
      - {name: Valiant, at: [36, 132], heading: 70, speed: 20}
      - {name: Resolution, at: [22, 127], heading: 70, speed: 20}
      - {name: Ark Royal, at: [16, 160], heading: 90, speed: 20}
      - {name: Arethusa, at: [46, 150], heading: 80, speed: 20}
      - {name: HMS Enterprise, at: [32, 147], heading: 80, speed: 20}
      - {name: Faulknor, at: [76, 146], heading: 80, speed: 20, squadron: Force H}
      - {name: Foxhound, at: [68, 152], heading: 80, speed: 20, squadron: Force H}
      - {name: Forester, at: [68, 138], heading: 80, speed: 20, squadron: Force H}
      - {name: Active, at: [36, 164], heading: 90, speed: 20, squadron: Gibraltar}
      - {name: Vidette, at: [10, 150], heading: 90, speed: 20, squadron: Gibraltar}
      - {name: Wrestler, at: [10, 140], heading: 90, speed: 20, squadron: Gibraltar}
  - name: France
    units:
      - {name: Dunkerque, at: [66, 30], heading: 90, admiral: 1, speed: 0, coefficient: 5}
      - {name: Provence, at: [66, 40], heading: 90, speed: 0, coefficient: 6}
      - {name: Strasbourg, at: [66, 50], heading: 90, speed: 0, coefficient: 5}
      - {name: Bretagne, at: [66, 60], heading: 90, speed: 0, coefficient: 6}
      - {name: Commandant Teste, at: [52, 56], heading: 90, speed: 0}
      - {name: Mogador, at: [52, 35], heading: 90, speed: 0, squadron: Raid}
      - {name: Volta, at: [42, 35], heading: 90, speed: 0, squadron: Raid}
      - {name: Le Terrible, at: [32, 35], heading: 90, speed: 0, squadron: Raid}
      - {name: Tigre, at: [50, 25], heading: 90, speed: 0, squadron: Fauves}
      - {name: Lynx, at: [40, 25], heading: 90, speed: 0, squadron: Fauves}
      - {name: Santon, class: Heavy Fort, at: [13, 67], heading: 0, card: {hull: 28, coefficient: 2, die: d10}}
      - {name: Canastel, class: Heavy Fort, at: [164, 11], heading: 0, card: {hull: 28, coefficient: 2, die: d10}}
