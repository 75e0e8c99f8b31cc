name: Denmark Strait
briefing: >-
  24 May 1941, between Iceland and Greenland. Hood and Prince of Wales have cut off Bismarck and Prinz
  Eugen on their way to the Atlantic. The British have more heavy guns, but they come in bows first, and
  every turn spent end-on is a turn of German broadsides.
departures: >-
  One centimetre is about 220 yards. Norfolk and Suffolk, which only shadowed, are left out, and so is
  the ice. Prince of Wales has a lower coefficient than her class, for her new and unreliable turrets.
  Hood has less armour and hull than her usual card, for her weak decks.
it:
  name: Stretto di Danimarca
  briefing: >-
    24 maggio 1941, tra Islanda e Groenlandia. Hood e Prince of Wales hanno tagliato la strada a Bismarck
    e Prinz Eugen, dirette in Atlantico. I britannici hanno più grossi calibri, ma arrivano di prua, e ogni turno
    passato di punta è un turno di bordate tedesche.
  departures: >-
    Un centimetro vale circa 200 metri. Mancano Norfolk e Suffolk, che si limitarono a seguire, e manca
    il ghiaccio. La Prince of Wales ha un coefficiente più basso della sua classe, per le torri nuove e
    inaffidabili. La Hood ha meno corazza e scafo della sua scheda, per i ponti poco protetti.
table: [240, 180]
turns: 6
sides:
  - name: Germany
    units:
      - {name: Bismarck, at: [142, 155], heading: 220, admiral: 2, speed: 28}
      - {name: Prinz Eugen, at: [131, 142], heading: 220, speed: 28}
  - name: Britain
    units:
      - {name: Hood, at: [176, 37], heading: 300, admiral: 1, speed: 28, card: {armour: 4, hull: 50}}
      - {name: Prince of Wales, at: [193, 40], heading: 300, speed: 28, card: {coefficient: 8}}
