name: Calabria
briefing: >-
  9 July 1940, off Punta Stilo. The two battle fleets meet for the first time, steering north on
  converging courses. Campioni has two rebuilt battleships and the heavier cruisers. Cunningham has
  the bigger guns, but Warspite has left Malaya astern and must hold on until she comes up.
departures: >-
  Eight ships a side stand for much larger fleets: Royal Sovereign, Eagle, the aircraft, most
  destroyers and the Italian light cruisers are left out. One centimetre is about 220 yards, and
  Malaya is nearer than she was.
it:
  name: Punta Stilo
  briefing: >-
    9 luglio 1940, al largo della Calabria. Le due squadre da battaglia si incontrano per la prima
    volta, dirette a nord su rotte convergenti. Campioni ha due corazzate ricostruite e gli incrociatori
    più potenti. Cunningham ha i calibri maggiori, ma la Warspite ha lasciato indietro la Malaya e deve
    reggere finché non arriva.
  departures: >-
    Otto navi per parte rappresentano flotte ben più grandi: mancano Royal Sovereign, Eagle, gli aerei,
    quasi tutti i caccia e gli incrociatori leggeri italiani. Un centimetro vale circa 200 metri, e la
    Malaya è più vicina del vero.
table: [240, 180]
turns: 8
sides:
  - name: Italy
    units:
      - {name: Giulio Cesare, at: [55, 72], heading: 10, admiral: 1, formation: battleships}
      - {name: Conte di Cavour, at: [52, 56], heading: 10, formation: battleships}
      - {name: Bolzano, at: [66, 134], heading: 10, formation: cruisers}
      - {name: Trento, at: [63, 119], heading: 10, formation: cruisers}
      - {name: Zara, at: [60, 104], heading: 10, admiral: 1, formation: cruisers}
      - {name: Lanciere, at: [40, 84], heading: 10, formation: destroyers}
      - {name: Carabiniere, at: [38, 74], heading: 10, formation: destroyers}
      - {name: Corazziere, at: [36, 64], heading: 10, formation: destroyers}
  - name: Allies
    units:
      - {name: Warspite, at: [168, 68], heading: 345, admiral: 3}
      - {name: Malaya, at: [178, 46], heading: 345}
      - {name: Orion, at: [160, 128], heading: 350, admiral: 1, formation: van}
      - {name: Neptune, at: [162, 114], heading: 350, formation: van}
      - {name: Sydney, at: [164, 100], heading: 350, formation: van}
      - {name: Liverpool, at: [166, 86], heading: 350, formation: van}
      - {name: Nubian, at: [182, 74], heading: 345, formation: screen}
      - {name: Mohawk, at: [188, 64], heading: 345, formation: screen}
