# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: United States
classes:
  North Carolina:
    ships: [North Carolina, Washington]
    type: BB
    category: 5
    length: 12.0
    beam: 1.8
    speed: 28
    hull: 77
    armour: 8
    coefficient: 15
    die: d12
    torpedo: 0
    secondary: {coefficient: 3, die: d6}

  South Dakota:
    ships: [South Dakota, Indiana, Massachusetts, Alabama]
    type: BB
    category: 5
    length: 11.2
    beam: 1.8
    speed: 28
    hull: 78
    armour: 8
    coefficient: 15
    die: d12
    torpedo: 0
    secondary: {coefficient: 3, die: d6}

  Yorktown:
    ships: [Yorktown, Enterprise, Hornet]
    type: CV
    category: 5
    length: 13.6
    beam: 1.4
    speed: 33
    hull: 56
    armour: 4
    coefficient: 2
    die: d6
    torpedo: 0
    planes: 8

  New Orleans:
    ships: [New Orleans, Astoria, Minneapolis, Tuscaloosa, San Francisco, Quincy, Vincennes]
    type: CA
    category: 4
    length: 9.7
    beam: 1.0
    speed: 33
    hull: 40
    armour: 4
    coefficient: 5
    die: d10
    torpedo: 0
    secondary: {coefficient: 1, die: d6}

  Brooklyn:
    ships: [Brooklyn, Philadelphia, Savannah, Nashville, Phoenix, Boise, Honolulu]
    type: CL
    category: 3
    length: 10.0
    beam: 1.0
    speed: 33
    hull: 40
    armour: 4
    coefficient: 6
    die: d8
    torpedo: 0
    secondary: {coefficient: 1, die: d6}

  Atlanta:
    ships: [Atlanta, Juneau, San Diego, San Juan]
    type: CL
    category: 3
    length: 8.9
    beam: 0.9
    speed: 33
    hull: 33
    armour: 4
    coefficient: 5
    die: d6
    torpedo: 12

  Fletcher:
    ships: [Fletcher, Nicholas, O'Bannon, Chevalier, Radford, Jenkins, La Vallette, Strong, Taylor,
            De Haven]
    type: DD
    category: 2
    length: 6.2
    beam: 0.6
    speed: 37
    hull: 18
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  Elco 80-foot:
    ships: [PT-103, PT-105, PT-107, PT-109]
    type: MTB
    category: 1
    length: 1.3
    beam: 0.3
    speed: 41
    hull: 2
    armour: 1
    coefficient: 0
    die: none
    torpedo: 8

  Liberty:
    ships: [Patrick Henry, Stephen Hopkins, John W. Brown]
    type: AK
    category: 3
    length: 7.3
    beam: 0.9
    speed: 11
    hull: 24
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Northampton:
    ships: [Northampton, Chester, Louisville, Chicago, Houston, Augusta]
    type: CA
    category: 4
    length: 9.9
    beam: 1.1
    speed: 33
    hull: 39
    armour: 3
    coefficient: 5
    die: d10
    torpedo: 0
    secondary: {coefficient: 1, die: d6}

  Bagley:
    ships: [Bagley, Blue, Helm, Patterson, Ralph Talbot, Jarvis, Mugford, Henley]
    type: DD
    category: 2
    length: 5.6
    beam: 0.6
    speed: 37
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  Benham:
    ships: [Benham, Ellet, Sterett, Wilson]
    type: DD
    category: 2
    length: 5.6
    beam: 0.6
    speed: 38
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12
