# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
classes:
  Light Fort:
    ships: [Light Fort]
    type: LF
    category: 3
    length: 3.0
    beam: 3.0
    speed: 0
    hull: 20
    armour: 4
    coefficient: 2
    die: d8
    torpedo: 0
    fixed: yes

  Heavy Fort:
    ships: [Heavy Fort]
    type: HF
    category: 4
    length: 4.1
    beam: 4.1
    speed: 0
    hull: 36
    armour: 7
    coefficient: 6
    die: d12
    torpedo: 0
    fixed: yes

  Airfield:
    ships: [Airfield]
    type: AF
    category: 4
    length: 8.1
    beam: 5.9
    speed: 0
    hull: 40
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0
    planes: 6
    fixed: yes
