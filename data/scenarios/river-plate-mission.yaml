name: The Run for Montevideo
briefing: >-
  13 December 1939, off the River Plate. Admiral Graf Spee has turned west for a neutral port, with Exeter
  on one side and the light cruisers on the other. She need not beat all three. Germany scores if she
  leaves by the west edge, and for each cruiser crippled or sunk. Britain scores for crippling her, and
  again for sinking her.
departures: >-
  One centimetre is about 170 yards. The real chase lasted all day, and here it is one table long. The
  positions are our estimate, and every ship starts undamaged. Smoke, evasion, secondary guns and scoring
  use our optional rules, which are not official.
it:
  name: La corsa a Montevideo
  briefing: >-
    13 dicembre 1939, al largo del Rio de la Plata. L'Admiral Graf Spee ha accostato a ovest, verso un porto
    neutrale, con l'Exeter da un lato e gli incrociatori leggeri dall'altro. Non deve batterli tutti e tre.
    La Germania fa punti se esce dal bordo ovest, e per ogni incrociatore ridotto a metà scafo o affondato.
    I britannici ne fanno dimezzandole lo scafo, e altri affondandola.
  departures: >-
    Un centimetro vale circa 155 metri. Il vero inseguimento durò tutto il giorno, e qui è lungo un tavolo.
    Le posizioni sono una nostra stima, e tutte le navi partono intatte. Fumo, manovre evasive, cannoni
    secondari e punteggio seguono le nostre regole opzionali, che non sono ufficiali.
table: [240, 180]
turns: 8
modules: [smoke, evasion, secondaries]
mission:
  Germany:
    - {exit: [Admiral Graf Spee], edge: west, points: 25}
    - {cripple: all, points: 15}
    - {sink: all, points: 15}
  Britain:
    - {cripple: [Admiral Graf Spee], points: 10}
    - {sink: [Admiral Graf Spee], points: 10}
sides:
  - name: Germany
    units:
      - {name: Admiral Graf Spee, at: [160, 100], heading: 270, admiral: 1, speed: 24}
  - name: Britain
    units:
      - {name: Exeter, at: [150, 24], heading: 290, speed: 28}
      - {name: Ajax, at: [196, 160], heading: 250, admiral: 2, speed: 28}
      - {name: Achilles, at: [209, 165], heading: 250, speed: 28}
