# House values, derived from real particulars by tools/derive_cards.py. They are not official.
# To change a card, copy it to a file of your own: admiral ships NAME --write my-ships.yaml
navy: Britain
classes:
  Queen Elizabeth:
    ships: [Queen Elizabeth, Valiant]
    type: BB
    category: 5
    length: 10.6
    beam: 1.7
    speed: 24
    hull: 71
    armour: 9
    coefficient: 12
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d6}

  Queen Elizabeth (Warspite):
    ships: [Warspite]
    type: BB
    category: 5
    length: 10.6
    beam: 1.7
    speed: 24
    hull: 71
    armour: 9
    coefficient: 12
    die: d12
    torpedo: 0
    secondary: {coefficient: 1, die: d8}

  Queen Elizabeth (Barham):
    ships: [Barham, Malaya]
    type: BB
    category: 5
    length: 10.6
    beam: 1.7
    speed: 23
    hull: 71
    armour: 9
    coefficient: 12
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d8}

  Revenge:
    ships: [Revenge, Resolution, Ramillies, Royal Sovereign, Royal Oak]
    type: BB
    category: 5
    length: 10.2
    beam: 1.7
    speed: 21
    hull: 68
    armour: 9
    coefficient: 12
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d8}

  Nelson:
    ships: [Nelson, Rodney]
    type: BB
    category: 5
    length: 11.7
    beam: 1.7
    speed: 23
    hull: 74
    armour: 9
    coefficient: 15
    die: d12
    torpedo: 6
    secondary: {coefficient: 2, die: d8}

  King George V:
    ships: [King George V, Prince of Wales, Duke of York, Anson, Howe]
    type: BB
    category: 5
    length: 12.3
    beam: 1.7
    speed: 28
    hull: 77
    armour: 10
    coefficient: 13
    die: d12
    torpedo: 0
    secondary: {coefficient: 2, die: d6}

  Hood:
    ships: [Hood]
    type: BC
    category: 5
    length: 14.2
    beam: 1.7
    speed: 29
    hull: 82
    armour: 8
    coefficient: 12
    die: d12
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  Illustrious:
    ships: [Illustrious, Formidable, Victorious]
    type: CV
    category: 5
    length: 12.4
    beam: 1.6
    speed: 31
    hull: 61
    armour: 4
    coefficient: 4
    die: d6
    torpedo: 0
    planes: 3

  Eagle:
    ships: [Eagle]
    type: CV
    category: 5
    length: 11.0
    beam: 1.7
    speed: 24
    hull: 60
    armour: 4
    coefficient: 3
    die: d8
    torpedo: 0
    secondary: {coefficient: 1, die: d6}
    planes: 3

  County (Kent):
    ships: [Kent, Berwick, Cornwall, Cumberland, Suffolk, Australia, Canberra]
    type: CA
    category: 4
    length: 10.4
    beam: 1.1
    speed: 32
    hull: 41
    armour: 4
    coefficient: 5
    die: d10
    torpedo: 0
    secondary: {coefficient: 1, die: d6}

  County (Norfolk):
    ships: [Norfolk, Dorsetshire]
    type: CA
    category: 4
    length: 10.4
    beam: 1.1
    speed: 32
    hull: 40
    armour: 2
    coefficient: 5
    die: d10
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  York:
    ships: [York, Exeter]
    type: CA
    category: 4
    length: 9.5
    beam: 1.0
    speed: 32
    hull: 37
    armour: 3
    coefficient: 3
    die: d10
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Leander:
    ships: [Leander, Achilles, Ajax, Neptune, Orion]
    type: CL
    category: 3
    length: 9.1
    beam: 0.9
    speed: 33
    hull: 33
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Perth:
    ships: [Perth, Sydney, Hobart]
    type: CL
    category: 3
    length: 9.3
    beam: 0.9
    speed: 33
    hull: 33
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Town (Southampton):
    ships: [Southampton, Newcastle, Sheffield, Glasgow, Birmingham]
    type: CL
    category: 3
    length: 9.7
    beam: 1.0
    speed: 32
    hull: 38
    armour: 4
    coefficient: 4
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Town (Gloucester):
    ships: [Gloucester, Liverpool, Manchester]
    type: CL
    category: 3
    length: 9.7
    beam: 1.0
    speed: 32
    hull: 39
    armour: 4
    coefficient: 4
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Tribal:
    ships: [Nubian, Mohawk, Cossack, Maori, Sikh, Zulu, Afridi, Eskimo, Tartar, Bedouin]
    type: DD
    category: 2
    length: 6.2
    beam: 0.6
    speed: 36
    hull: 17
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 8

  J/K/N:
    ships: [Jervis, Janus, Juno, Jaguar, Javelin, Kelly, Kandahar, Kingston, Kipling, Napier,
            Kelvin]
    type: DD
    category: 2
    length: 5.9
    beam: 0.6
    speed: 36
    hull: 17
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 12

  G/H:
    ships: [Greyhound, Griffin, Glowworm, Gallant, Havock, Hasty, Hereward, Hero, Hotspur, Hyperion]
    type: DD
    category: 2
    length: 5.3
    beam: 0.5
    speed: 36
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  I:
    ships: [Ilex, Icarus, Imogen, Imperial, Impulsive, Intrepid, Isis, Ivanhoe, Ithuriel]
    type: DD
    category: 2
    length: 5.3
    beam: 0.5
    speed: 36
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  C/D:
    ships: [Defender, Decoy, Dainty, Diamond, Daring, Delight, Diana, Duchess]
    type: DD
    category: 2
    length: 5.4
    beam: 0.5
    speed: 36
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  Scott:
    ships: [Stuart, Campbell, Douglas, Mackay, Malcolm, Montrose]
    type: DD
    category: 2
    length: 5.5
    beam: 0.5
    speed: 34
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  V/W:
    ships: [Vendetta, Vampire, Voyager, Waterhen, Vidette, Vortigern, Wrestler]
    type: DD
    category: 2
    length: 5.1
    beam: 0.5
    speed: 34
    hull: 13
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 10

  Renown:
    ships: [Renown]
    type: BC
    category: 5
    length: 13.1
    beam: 1.7
    speed: 30
    hull: 70
    armour: 7
    coefficient: 9
    die: d12
    torpedo: 12
    secondary: {coefficient: 2, die: d6}

  Ark Royal:
    ships: [Ark Royal]
    type: CV
    category: 5
    length: 13.2
    beam: 1.6
    speed: 31
    hull: 59
    armour: 4
    coefficient: 4
    die: d6
    torpedo: 0
    planes: 5

  Arethusa:
    ships: [Arethusa, Galatea, Aurora, Penelope]
    type: CL
    category: 3
    length: 8.3
    beam: 0.8
    speed: 32
    hull: 29
    armour: 3
    coefficient: 2
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  Dido:
    ships: [Dido, Cleopatra, Euryalus, Naiad, Hermione]
    type: CL
    category: 3
    length: 8.4
    beam: 0.8
    speed: 32
    hull: 30
    armour: 3
    coefficient: 3
    die: d6
    torpedo: 10

  C (Carlisle):
    ships: [Carlisle, Cairo, Calcutta]
    type: CL
    category: 3
    length: 7.4
    beam: 0.7
    speed: 29
    hull: 26
    armour: 3
    coefficient: 2
    die: d6
    torpedo: 0

  Emerald:
    ships: [Emerald, HMS Enterprise]
    type: CL
    category: 3
    length: 9.4
    beam: 0.9
    speed: 33
    hull: 35
    armour: 3
    coefficient: 3
    die: d8
    torpedo: 12
    secondary: {coefficient: 1, die: d6}

  Fiji:
    ships: [Fiji, Jamaica, Kenya, Nigeria, Trinidad]
    type: CL
    category: 3
    length: 9.2
    beam: 1.0
    speed: 32
    hull: 37
    armour: 3
    coefficient: 4
    die: d8
    torpedo: 10
    secondary: {coefficient: 1, die: d6}

  A/B:
    ships: [Achates, Active, Antelope]
    type: DD
    category: 2
    length: 5.3
    beam: 0.5
    speed: 35
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  E/F:
    ships: [Faulknor, Fearless, Firedrake, Foresight, Forester, Foxhound, Fury, Encounter]
    type: DD
    category: 2
    length: 5.4
    beam: 0.5
    speed: 36
    hull: 15
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  L/M (4-inch):
    ships: [Lance, Lively, Legion]
    type: DD
    category: 2
    length: 6.0
    beam: 0.6
    speed: 36
    hull: 18
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 12

  L/M (4.7-inch):
    ships: [Marne, Matchless]
    type: DD
    category: 2
    length: 6.0
    beam: 0.6
    speed: 36
    hull: 18
    armour: 1
    coefficient: 2
    die: d6
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  O/P (4.7-inch):
    ships: [Onslow, Oribi, Offa, Onslaught]
    type: DD
    category: 2
    length: 5.7
    beam: 0.6
    speed: 37
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 8
    secondary: {coefficient: 1, die: d6}

  O/P (4-inch):
    ships: [Obdurate, Obedient, Orwell, Opportune, Partridge]
    type: DD
    category: 2
    length: 5.7
    beam: 0.6
    speed: 37
    hull: 16
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 12

  Hunt (Type II):
    ships: [Avon Vale, Beaufort, Dulverton, Eridge, Hurworth, Southwold, Badsworth, Blankney,
            Middleton, Kujawiak]
    type: DD
    category: 2
    length: 4.6
    beam: 0.5
    speed: 27
    hull: 13
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Halcyon:
    ships: [Bramble, Hebe, Speedy]
    type: TB
    category: 2
    length: 4.0
    beam: 0.6
    speed: 17
    hull: 12
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Flower:
    ships: [Hyderabad, Rhododendron]
    type: TB
    category: 2
    length: 3.4
    beam: 0.5
    speed: 16
    hull: 12
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Allied fast freighter:
    ships: [Breconshire, Clan Campbell, Pampas, Talabot, Troilus, Orari, Burdwan, Chant]
    type: AK
    category: 3
    length: 7.8
    beam: 1.0
    speed: 15
    hull: 24
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Allied freighter:
    ships: [Empire Archer, Daldorch, Calobre, Jefferson Myers]
    type: AK
    category: 3
    length: 7.2
    beam: 0.9
    speed: 11
    hull: 23
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

  Allied tanker:
    ships: [Kentucky, Empire Emerald]
    type: AK
    category: 3
    length: 8.1
    beam: 1.1
    speed: 14
    hull: 27
    armour: 1
    coefficient: 1
    die: d6
    torpedo: 0

ships:
  Formidable: {planes: 4}
  Victorious: {planes: 4}
