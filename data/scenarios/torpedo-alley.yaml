name: Torpedo Alley
briefing: >-
  A cruiser and two destroyers must pass a coast where torpedo boats lie in wait. The boats are fast,
  hard to hit, and finished by one good salvo. Each needs to get within 20 cm with the target on her
  beam, and then to stay alive while she reloads.
departures: The action is invented. It borrows from the night attacks of Italian light craft off Crete and Tunisia.
it:
  name: Agguato di siluranti
  briefing: >-
    Un incrociatore e due cacciatorpediniere devono passare lungo una costa dove sono in agguato le
    siluranti. Sono veloci e difficili da colpire, ma basta una buona salva a finirle. Ognuna deve
    portarsi entro 20 cm con il bersaglio al traverso, e poi sopravvivere alla ricarica.
  departures: Lo scontro è inventato. Si ispira agli attacchi notturni del naviglio sottile italiano a Creta e in Tunisia.
table: [180, 120]
turns: 6
islands:
  - {name: Scoglio, centre: [92, 24], radius: 8}
  - {name: Isolotto, outline: [[100, 92], [112, 88], [120, 96], [112, 106], [102, 103]]}
sides:
  - name: Italy
    units:
      - {name: Lupo, at: [132, 102], heading: 200, admiral: 2}
      - {name: Sagittario, at: [140, 108], heading: 200}
      - {name: Cigno, at: [150, 60], heading: 270}
      - {name: MAS 501, at: [108, 20], heading: 340}
      - {name: MAS 502, at: [113, 16], heading: 340}
      - {name: MAS 503, at: [118, 12], heading: 340}
  - name: Britain
    units:
      - {name: Orion, at: [22, 60], heading: 90, admiral: 1, formation: column}
      - {name: Kelly, at: [34, 70], heading: 90, formation: column}
      - {name: Kipling, at: [34, 50], heading: 90, formation: column}
