name: Cape Matapan
briefing: >-
  The night of 28 March 1941. Cattaneo is coming back for Pola, which lies stopped by an air torpedo,
  and steams across the guns of three battleships that he has not seen. The battle was one-sided and
  so is the game: Italy should count the ships that get away, and the torpedoes that go home.
departures: >-
  The range is nearly three times the real one, at about 200 yards to the centimetre, and the Italians
  may fire back at once. There is no darkness or radar. Formidable and the distant forces are left out,
  and Pola can get under way again, at up to 6 knots.
it:
  name: Capo Matapan
  briefing: >-
    La notte del 28 marzo 1941. Cattaneo torna a soccorrere il Pola, fermato da un aerosilurante, e sfila
    davanti ai cannoni di tre corazzate che non ha visto. La battaglia fu impari e lo è anche la partita:
    l'Italia conti le navi che si salvano e i siluri che vanno a segno.
  departures: >-
    La distanza è quasi tripla del vero, a circa 180 metri per centimetro, e gli italiani possono
    rispondere subito. Non ci sono buio né radar. Mancano la Formidable e le forze lontane, e il Pola può
    rimettere in moto, fino a 6 nodi.
table: [240, 180]
turns: 5
sides:
  - name: Italy
    units:
      - {name: Zara, at: [106, 82], heading: 130, admiral: 1, speed: 16}
      - {name: Fiume, at: [95, 91], heading: 130, speed: 16}
      - {name: Vittorio Alfieri, at: [86, 99], heading: 130, speed: 16}
      - {name: Vincenzo Gioberti, at: [79, 105], heading: 130, speed: 16}
      - {name: Giosuè Carducci, at: [72, 111], heading: 130, speed: 16}
      - {name: Alfredo Oriani, at: [65, 117], heading: 130, speed: 16}
      - {name: Pola, at: [135, 42], heading: 270, speed: 0, card: {speed: 6}}
  - name: Allies
    units:
      - {name: Warspite, at: [152, 100], heading: 280, admiral: 3, speed: 20}
      - {name: Valiant, at: [167, 97], heading: 280, speed: 20}
      - {name: Barham, at: [182, 94], heading: 280, speed: 20}
      - {name: Stuart, at: [158, 114], heading: 280, speed: 20}
      - {name: Havock, at: [167, 112], heading: 280, speed: 20}
      - {name: Greyhound, at: [160, 84], heading: 280, speed: 20}
      - {name: Griffin, at: [169, 82], heading: 280, speed: 20}
