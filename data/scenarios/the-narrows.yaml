name: The Narrows
briefing: >-
  Two cruiser squadrons sweep the same chain of islands from opposite ends. No ship can see an enemy at
  the start. Whoever shows herself in a channel gets one shot and may take three, so the side that
  fires and slips back behind the land will win.
departures: The action and the islands are invented.
it:
  name: Gli stretti
  briefing: >-
    Due divisioni di incrociatori rastrellano la stessa catena di isole, partendo dai capi opposti.
    All'inizio nessuna nave vede il nemico. Chi si mostra in un canale tira una volta e può incassare tre
    salve: vince chi spara e torna al riparo della terra.
  departures: Lo scontro e le isole sono inventati.
table: [240, 180]
turns: 8
islands:
  - {name: Lunga, outline: [[108, 66], [120, 58], [131, 70], [132, 114], [120, 122], [109, 110]]}
  - {name: Ponente, outline: [[72, 128], [86, 122], [96, 134], [88, 148], [74, 144]]}
  - {name: Levante, outline: [[168, 52], [154, 58], [144, 46], [152, 32], [166, 36]]}
  - {name: Faro, centre: [78, 46], radius: 9}
  - {name: Secca, centre: [162, 134], radius: 9}
sides:
  - name: Italy
    units:
      - {name: Trieste, at: [50, 84], heading: 45, admiral: 2, formation: line}
      - {name: Giuseppe Garibaldi, at: [39, 73], heading: 45, formation: line}
      - {name: Maestrale, at: [40, 92], heading: 45, formation: line}
      - {name: Libeccio, at: [56, 72], heading: 45, formation: line}
  - name: Britain
    units:
      - {name: Berwick, at: [190, 96], heading: 225, admiral: 2, formation: line}
      - {name: Sheffield, at: [201, 107], heading: 225, formation: line}
      - {name: Jervis, at: [200, 88], heading: 225, formation: line}
      - {name: Janus, at: [184, 108], heading: 225, formation: line}
