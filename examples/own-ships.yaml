# Cards over the bundled ones. The figures are invented: they are NOT from Admiral's cards.
# Try it with:  admiral damage Zara Ajax --ships examples/own-ships.yaml
source: invented example
ships:
  Zara:                           # only what differs
    armour: 6
    bands: {short: 35, medium: 70, long: 105}
  Camicia Nera:                   # a ship that we do not list, of a class that we do
    class: Soldati
  San Giorgio:                    # a wholly new card
    category: 4
    length: 7.6
    beam: 1.1
    speed: 18
    hull: 39
    armour: 6
    coefficient: 3
    die: d10
    torpedo: 0
