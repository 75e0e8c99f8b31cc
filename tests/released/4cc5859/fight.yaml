# admiral skirmish, checksum 4f3c73e3
name: 'Skirmish 1: Italy against Britain'
briefing: Two squadrons of about 100 points each meet among islands. Defeat the enemy, or keep the greater
  share of your hull to the end of turn 8.
departures: The action and the islands are invented, and these ships may never have served together. The
  points that match the fleets are house values, not official ones.
it:
  name: 'Scaramuccia 1: Italia contro Regno Unito'
  briefing: Due squadre di circa 100 punti ciascuna si incontrano tra le isole. Sconfiggi il nemico, o
    conserva la quota maggiore di scafo fino alla fine del turno 8.
  departures: Lo scontro e le isole sono inventati, e queste navi potrebbero non aver mai operato insieme.
    I punti che bilanciano le flotte sono valori della casa, non ufficiali.
table: [240, 180]
turns: 8
islands:
  - {name: Rocca, outline: [[92.2, 165.2], [99.2, 161.3], [101.9, 153.4], [96.1, 147.6], [87.4, 145.7], [81.3, 153.1], [85.3, 161.1]]}
  - {name: Lunga, outline: [[147.8, 14.8], [140.8, 18.7], [138.1, 26.6], [143.9, 32.4], [152.6, 34.3], [158.7, 26.9], [154.7, 18.9]]}
sides:
  - name: Italy
    units:
      - {name: Fiume, at: [55, 88], heading: 90, admiral: 2}
      - {name: Eugenio di Savoia, at: [37, 88], heading: 90}
      - {name: Emanuele Pessagno, at: [19, 88], heading: 90}
      - {name: Nicoloso da Recco, at: [55, 76], heading: 90}
  - name: Britain
    units:
      - {name: Kent, at: [185, 92], heading: 270, admiral: 2}
      - {name: Newcastle, at: [203, 92], heading: 270}
      - {name: Nubian, at: [221, 92], heading: 270}
      - {name: Tartar, at: [185, 104], heading: 270}
