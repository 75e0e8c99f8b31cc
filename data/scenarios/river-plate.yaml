name: River Plate
briefing: >-
  13 December 1939, off Uruguay. Harwood's three cruisers have found the raider Admiral Graf Spee.
  Her guns outreach and outweigh theirs, but she can fire at only one ship at a time, so the British
  split up and close from two sides. The battle is one-sided: Germany does well to wreck one cruiser
  before the end.
departures: >-
  One centimetre is about 170 yards. The British have already divided, and all ships start at the
  usual two thirds of their speed. There is no smoke, and no Montevideo to run for.
it:
  name: Rio de la Plata
  briefing: >-
    13 dicembre 1939, al largo dell'Uruguay. I tre incrociatori di Harwood hanno trovato la corsara
    Admiral Graf Spee. I suoi cannoni sono più pesanti e arrivano più lontano, ma battono una nave alla
    volta: i britannici si dividono e serrano da due lati. La battaglia è squilibrata: per la Germania
    è già un successo fare di un incrociatore un relitto.
  departures: >-
    Un centimetro vale circa 155 metri. I britannici si sono già divisi, e tutte le navi partono ai
    soliti due terzi della velocità. Non ci sono cortine fumogene, né una Montevideo in cui riparare.
table: [240, 180]
turns: 8
sides:
  - name: Germany
    units:
      - {name: Admiral Graf Spee, at: [75, 140], heading: 115, admiral: 1}
  - name: Britain
    units:
      - {name: Exeter, at: [125, 38], heading: 280}
      - {name: Ajax, at: [160, 52], heading: 340, admiral: 2, formation: first division}
      - {name: Achilles, at: [165, 38], heading: 340, formation: first division}
