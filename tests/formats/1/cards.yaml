source: club cards
ships:
  Zara: {coefficient: 6, bands: {short: 35, medium: 70, long: 105}}
classes:
  Soldati: {hull: 20}
