source: club cards
ships:
  Zara: {armour: 6, bands: {short: 35, medium: 70, long: 105}}
