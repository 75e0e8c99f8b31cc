name: Drøbak Sound
briefing: >-
  9 April 1940, before dawn. Blücher leads a column up the fjord with troops for Oslo. The only way lies
  east of the islets, under Eriksen's old guns and torpedo tubes. Germany scores for each ship that leaves
  by the north edge, most for Blücher, and a little for each battery destroyed. Norway scores for
  crippling the three large ships, and more for sinking any ship.
departures: >-
  One centimetre is about 60 metres. The sound is turned to run north, and the channel is twice its real
  width. The shores, the batteries' places and the German line are our estimate. Oscarsborg can reload,
  and the Germans know of the tubes on Kaholmen. R 18 and R 19 are left out. The mist, the forts, the
  sunken barrier and the scoring use our optional rules, which are not official.
it:
  name: Stretto di Drøbak
  briefing: >-
    9 aprile 1940, prima dell'alba. Il Blücher guida su per il fiordo una colonna con le truppe per Oslo.
    Si passa solo a est degli isolotti, sotto i vecchi cannoni e i lanciasiluri di Eriksen. La Germania fa
    punti per ogni nave che esce dal bordo nord, soprattutto per il Blücher, e qualcuno per ogni batteria
    distrutta. La Norvegia ne fa dimezzando lo scafo delle tre navi maggiori, e di più con ogni affondamento.
  departures: >-
    Un centimetro vale circa 60 metri. Lo stretto è orientato a nord, e il canale è largo il doppio del
    vero. Le rive, i posti delle batterie e la fila tedesca sono una nostra stima. Oscarsborg può
    ricaricare, e i tedeschi sanno dei siluri di Kaholmen. Mancano R 18 e R 19. La foschia, i forti, la
    diga sommersa e il punteggio seguono le nostre regole opzionali, che non sono ufficiali.
table: [120, 180]
turns: 7
modules: [smoke, secondaries]
visibility: 50
islands:
  - {name: Hurum, outline: [[0, 0], [8, 0], [10, 60], [22, 104], [24, 122], [12, 150], [8, 180], [0, 180]]}
  - {name: Frogn, outline: [[120, 0], [120, 180], [112, 180], [102, 152], [81, 132], [82, 116], [104, 88], [112, 50], [114, 0]]}
  - {name: Søndre Kaholmen, centre: [52, 112], radius: 6}
  - {name: Nordre Kaholmen, centre: [55, 127], radius: 6}
shoals:
  - {name: Jeteen, outline: [[21, 109], [48, 109], [48, 114], [22, 114]], grounds_from: 1}
mission:
  Germany:
    - {exit: [Blücher], edge: north, points: 30}
    - {exit: [Lützow, Emden], edge: north, points: 15}
    - {exit: [Möwe], edge: north, points: 5}
    - {sink: all, points: 5}
  Norway:
    - {cripple: [Blücher, Lützow, Emden], points: 18}
    - {sink: [Blücher], points: 35}
    - {sink: [Lützow, Emden, Möwe], points: 20}
sides:
  - name: Germany
    units:
      - {name: Blücher, at: [70, 70], heading: 0, admiral: 1, speed: 12}
      - {name: Lützow, at: [70, 55], heading: 0, speed: 12}
      - {name: Emden, at: [70, 41], heading: 0, speed: 12}
      - {name: Möwe, at: [70, 30], heading: 0, speed: 12}
  - name: Norway
    units:
      - {name: Oscarsborg, class: Heavy Fort, at: [53, 110], heading: 180, admiral: 3}
      - {name: Kaholmen, class: Light Fort, at: [59, 127], heading: 90, card: {armour: 7, coefficient: 0, die: none, torpedo: 12}}
      - {name: Kopås, class: Light Fort, at: [89, 122], heading: 270}
      - {name: Husvik, class: Light Fort, at: [86, 131], heading: 270, card: {hull: 12, coefficient: 1, die: d6}}
