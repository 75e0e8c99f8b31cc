# Every figure here is invented. It lies over the house rules, and uses every effect.
nome: Manuale inventato
fonte: manuale

valori_scheda:
  perforazione: difetto(coefficiente / 2)
  squadre: 1

tabelle:
  caduta: {0-30: 2, 31+: 0}
  falla:
    1-2: {1-3: 1, 4+: d3}
    3+: {1-3: 0, 4+: 2}
  scuola: {Italia: 1, Regno Unito: 2}

modificatori:
  malconcia: {valore: -1, quando: scafo <= scafo_scheda / 4}
  prua: {valore: -2 * a_prua, arma: siluro}
  addestramento: {valore: scuola(marina) - 1}

cannoni:
  fonte: manuale, p. 8
  puo_sparare: distanza >= 8
  grave: tiro + perforazione + caduta(distanza) >= corazza_bersaglio
  danno_grave: {valore: totale + d100 / 100 - a_poppa, fonte: "manuale, p. 9"}

siluri:
  danno_grave: siluro + 2d6
  salve: 2

ricarica_siluri: d3
inabissamento: categoria + d2
modificatore_iniziativa: ammiraglio + se(piu_veloce >= 35, 1, 0)

critici:
  santabarbara: {dado: 6, perde_scafo: "falla(categoria, d6)"}
  incendio: {dado: 3, durata: 0, si_cumula: sì, scafo_per_turno: d3, finisce: d6 + squadre >= 5}
  timone: {dado: 2, durata: d3, non_vira: sì, velocita_massima: velocita_scheda / 2}
  torre: {dado: 4, perde_coefficiente: d2, non_spara: sì, non_silura: sì, finisce: d6 = 6}
  caldaie: {dado: 5, perde_velocita: d6, perde_ammiraglio: 1, relitto: d20 = 1, nota: "<b>Vapore</b> [red]in coperta[/red] {ovunque}"}

soglie_di_danno:
  sbandata: {quando: colpi_gravi >= 2 e percentuale_scafo < 50, velocita_massima: 12, ripete_danno: d2 - 1}
