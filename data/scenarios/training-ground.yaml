name: Training Ground
briefing: |-
  Every optional rule is on. They are our house rules, not official ones. Britain scores if Eagle leaves by the east edge, and Italy for crippling her. Both score for each enemy sunk or destroyed. Write `initiative Italy`, then try these in order.
  1. `Montecuccoli lay secondary Nubian` lays mines astern and fires her secondary guns.
  2. `Nubian evade` makes her harder to hit, and spoils her own aim.
  3. `Lupo smoke`, then `Lince barrage port`. They are a squadron, so both act in one go.
  4. `Eagle planes Montecuccoli` sends an air strike.
  5. `Faro fire Eagle` fires the fort's guns. Then `steady` and `time` end the turn.
  6. `map` shows the shoal, which only the small ships can cross, and the mines in Eagle's way.
  7. `score` shows the points so far.
  8. `visibility 40` brings on the night, when no planes fly. `visibility none` ends it.
departures: The action and the place are invented.
it:
  name: Campo di addestramento
  briefing: |-
    Sono attive tutte le regole opzionali. Sono regole della casa, non ufficiali. I britannici fanno punti se la Eagle esce dal bordo est, l'Italia se le dimezza lo scafo. Entrambi ne fanno per ogni nemico affondato o distrutto. Scrivi `iniziativa Italia`, poi prova questi ordini, uno dopo l'altro.
    1. `Montecuccoli posa secondari Nubian` posa le mine di poppa e spara con i cannoni secondari.
    2. `Nubian evasiva` lo rende più difficile da colpire, ma peggiora anche il suo tiro.
    3. `Lupo fumo`, poi `Lince sbarramento sinistra`. Sono una squadriglia, e agiscono di seguito.
    4. `Eagle aerei Montecuccoli` lancia un attacco aereo.
    5. `Faro fuoco Eagle` fa sparare il forte. Poi `mantieni` e `tempo` chiudono il turno.
    6. `mappa` mostra la secca, dove passano solo le navi piccole, e le mine sulla rotta della Eagle.
    7. `punti` mostra il punteggio.
    8. `visibilità 40` fa calare la notte, e gli aerei non volano più. `visibilità nessuna` riporta il giorno.
  departures: Lo scontro e il luogo sono inventati.
table: [180, 120]
turns: 8
modules: all
islands:
  - {name: Scoglio, centre: [112, 16], radius: 8}
shoals:
  - {name: Banco, centre: [124, 60], radius: 7}
minefields:
  - {name: Varco, centre: [128, 100], radius: 5}
mission:
  Italy:
    - {cripple: [Eagle], points: 12}
    - {sink: all, points: 10}
  Britain:
    - {exit: [Eagle], edge: east, points: 20}
    - {sink: all, points: 10}
sides:
  - name: Italy
    units:
      - {name: Raimondo Montecuccoli, at: [62, 36], heading: 90, admiral: 2, card: {mines: 2}}
      - {name: Lupo, at: [36, 46], heading: 90, squadron: Predatori}
      - {name: Lince, at: [24, 52], heading: 90, squadron: Predatori}
      - {name: Faro, class: Heavy Fort, at: [112, 18], heading: 0}
  - name: Britain
    units:
      - {name: Eagle, at: [40, 100], heading: 90, admiral: 1}
      - {name: Ajax, at: [50, 86], heading: 90}
      - {name: Nubian, at: [70, 74], heading: 90}
