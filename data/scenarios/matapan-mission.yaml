name: Night off Matapan
briefing: >-
  The night of 28 March 1941. Cattaneo has come back for Pola and found three battleships. Only Valiant has
  radar, and a ship that fires her guns is seen from twice as far. Italy scores for each ship but Pola that
  leaves by the west edge, for crippling a battleship, and for each enemy sunk. The Allies score for each
  ship sunk, most for Zara and Fiume.
departures: >-
  One centimetre is about 200 yards. The range is nearly three times the real one, and the Italians have
  seen the danger in time to turn. Courses, visibility and radar range are our estimate. Formidable and the
  distant forces are left out, and Pola can make 6 knots. Night, smoke, squadrons and scoring use our
  optional rules, which are not official.
it:
  name: La notte di Matapan
  briefing: >-
    La notte del 28 marzo 1941. Cattaneo è tornato per il Pola e ha trovato tre corazzate. Solo la Valiant ha
    il radar, e chi spara con i cannoni si vede a distanza doppia. L'Italia fa punti per ogni nave, tranne il
    Pola, che esce dal bordo ovest, dimezzando lo scafo di una corazzata, e per ogni nemico affondato. Gli
    Alleati ne fanno per ogni nave affondata, soprattutto per lo Zara e il Fiume.
  departures: >-
    Un centimetro vale circa 180 metri. La distanza è quasi tripla del vero, e gli italiani hanno visto il
    pericolo in tempo per accostare. Rotte, visibilità e portata del radar sono una nostra stima. Mancano la
    Formidable e le forze lontane, e il Pola può fare 6 nodi. Notte, fumo, squadriglie e punteggio seguono le
    nostre regole opzionali, che non sono ufficiali.
table: [240, 180]
turns: 8
modules: [smoke, evasion, barrage, secondaries]
visibility: 25
mission:
  Italy:
    - {exit: [Zara, Fiume], edge: west, points: 30}
    - {exit: [Vittorio Alfieri, Vincenzo Gioberti, Giosuè Carducci, Alfredo Oriani], edge: west, points: 15}
    - {cripple: [Warspite, Valiant, Barham], points: 30}
    - {sink: all, points: 20}
  Allies:
    - {sink: [Zara, Fiume], points: 15}
    - {sink: [Pola], points: 10}
    - {sink: [Vittorio Alfieri, Vincenzo Gioberti, Giosuè Carducci, Alfredo Oriani], points: 5}
sides:
  - name: Italy
    units:
      - {name: Zara, at: [106, 82], heading: 130, admiral: 1, speed: 16}
      - {name: Fiume, at: [95, 91], heading: 130, speed: 16}
      - {name: Vittorio Alfieri, at: [86, 99], heading: 130, speed: 16, squadron: Poeti}
      - {name: Vincenzo Gioberti, at: [79, 105], heading: 130, speed: 16, squadron: Poeti}
      - {name: Giosuè Carducci, at: [72, 111], heading: 130, speed: 16, squadron: Poeti}
      - {name: Alfredo Oriani, at: [65, 117], heading: 130, speed: 16, squadron: Poeti}
      - {name: Pola, at: [135, 42], heading: 270, speed: 0, card: {speed: 6}}
  - name: Allies
    units:
      - {name: Warspite, at: [152, 100], heading: 280, admiral: 3, speed: 20}
      - {name: Valiant, at: [167, 97], heading: 280, speed: 20, card: {radar: 50}}
      - {name: Barham, at: [182, 94], heading: 280, speed: 20}
      - {name: Stuart, at: [158, 114], heading: 280, speed: 20, squadron: Waller}
      - {name: Havock, at: [167, 112], heading: 280, speed: 20, squadron: Waller}
      - {name: Greyhound, at: [160, 84], heading: 280, speed: 20, squadron: Alexandria}
      - {name: Griffin, at: [169, 82], heading: 280, speed: 20, squadron: Alexandria}
