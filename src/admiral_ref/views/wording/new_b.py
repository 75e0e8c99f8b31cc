"""Wording to be folded in."""

WORDING: dict[str, dict[str, str]] = {
    "en": {
        "bad_order.bare_number": '"{text}" would be a second die. The range comes first, as in `64 7`, and needs its `r` if the die could show it: `r7 3`. A critical is written `7 c3`, and a modifier `mod -2`.',
        "usage.initiative": "initiative DIE DIE, initiative SIDE, or initiative SIDE DIE. `init` will do, and when it is due, just the dice: `4 2`",
        "usage.move": "move CM. Under `measure rough`, `m` alone runs the rest of her move",
        "usage.fire": "fire TARGET [CM] [DIE] [crit DIE] [beam or end-on] [clear or blocked] [mod N], as in `f aj 64 7` or `f aj r64 e 7 c3`; or fire TARGET damage N",
        "usage.torpedo": "torpedo TARGET [CM] [DIE] [beam] [clear] [mod N], as in `t aj 15 4` or `t aj r15`",
        "usage.fix": "fix N ORDER, or just a part of its attack: fix N roll 6, or fix N 64 7. `log` gives N, and `last` is the last attack",
        "usage.calc": "SHIP [v KNOTS] [hull N] f SHIP [v KNOTS] [r CM] [e] [DIE], as in `za f aj 64 7`",
        "misuse.twice": "it is given twice, here and among the words of the shot",
        "help": (
            "A TURN   4 2 (the initiative) · each ship as her card is turned · time\n"
            "  next: end a move, turn a card     steady: the rest hold course and speed\n"
            "  deck SIDE: key in a secret deck   sequence loose: any ship in any order\n"
            "A SHIP   her name, or its first letters, then steps:  za v30 p p m f aj 7\n"
            "  v 25 speed   p, sb turn   m 10 move, m the rest   at X Y [HEADING], e40 n25\n"
            "  f TARGET [DIE] [crit DIE] fire    t TARGET [DIE] torpedo    withdraw    done\n"
            "  The tape wins:  f aj 64 7, or r64   beam   e (end-on)   clear   blocked   mod\n"
            "PUT IT RIGHT   undo [N]    fix (asks what happened)    redo [N]    force ORDER\n"
            "  fix last 64 7    fix N ORDER    void N    insert N ORDER    swap A B from N\n"
            "  place UNIT X Y [HEADING]    set UNIT hull|speed|max|TIMER N    hit UNIT N\n"
            "  f TARGET damage N    aground    add SIDE SHIP    mark UNIT smoke 2    unmark\n"
            "  note TEXT    timer N TEXT    tape    dice real    rules reload    end [SIDE]\n"
            "ASK      status [UNIT]    targets [UNIT]    los UNIT UNIT    odds TARGET\n"
            "  suggest    map    log [N or UNIT]    why    help WORD\n"
            "SET UP   side NAME: SHIP*2, SHIP    place A, B X Y ne    measure rough\n"
            "  formation    island    table    save FILE\n"
            "KEYS     Tab completes · Ctrl-C drops the line · Ctrl-D leaves, all saved"
        ),
        "calc.help": (
            "za f aj 64 7             Zara fires at Ajax: 64 cm, and the die shows 7\n"
            "za f aj r64              every face of the die; with no range, every band\n"
            "aj t za 15 4             torpedoes\n"
            "za v30 hull 20           remembered until you change it; also inside a shot\n"
            "za mark director         a marker or a critical; `unmark` ends it\n"
            "coef 5 d10 f armour 3 64 7    bare values; also `cat N` and `tubes N`\n"
            "After the target: e (end-on), mod N, crit N. A shot's damage is not remembered.\n"
            "`status` lists what is remembered, and `forget` clears it."
        ),
    },
    "it": {
        "bad_order.bare_number": '"{text}" sarebbe un secondo dado. Prima viene la distanza, come in `64 7`, e vuole la `r` se può essere un numero del dado: `r7 3`. Il critico si scrive `7 c3`, il modificatore `mod -2`.',
        "usage.initiative": "iniziativa DADO DADO, iniziativa FLOTTA, o iniziativa FLOTTA DADO. Basta `iniz`, e quando è il momento bastano i dadi: `4 2`",
        "usage.move": "muovi CM. Con `misura approssimata`, `m` da solo completa la mossa",
        "usage.fire": "fuoco BERSAGLIO [CM] [DADO] [critico DADO] [traverso o di-punta] [libera o coperta] [mod N], come `f aj 64 7` o `f aj r64 e 7 c3`, dove `e` vale di-punta; o fuoco BERSAGLIO danno N",
        "usage.torpedo": "siluro BERSAGLIO [CM] [DADO] [traverso] [libera] [mod N], come `t aj 15 4` o `t aj r15`",
        "usage.fix": "correggi N ORDINE, o solo una parte dell'attacco: correggi N dado 6, o correggi N 64 7. N viene da `diario`, e `ultimo` è l'ultimo attacco",
        "usage.calc": "NAVE [v NODI] [scafo N] f NAVE [v NODI] [r CM] [e] [DADO], come `za f aj 64 7`",
        "misuse.twice": "è indicato due volte, qui e tra le parole del tiro",
        "help": (
            "UN TURNO  4 2 (l'iniziativa) · ogni nave quando esce la sua carta · tempo\n"
            "  prossima: chiude, gira una carta   mantieni: le altre tengono la rotta\n"
            "  mazzo FLOTTA: mazzo segreto        sequenza libera: navi in ogni ordine\n"
            "UNA NAVE  il nome, o le prime lettere, poi i passi:  za v30 sx sx m f aj 7\n"
            "  v 25 velocità   sx, dx vira   m 10, m il resto   posizione X Y [ROTTA]\n"
            "  f BERSAGLIO [DADO] [critico DADO] fuoco   t BERSAGLIO siluro   ritira   fatto\n"
            "  Vale il metro:  f aj 64 7, o r64  traverso  e (di-punta)  libera  coperta  mod\n"
            "PER RIMEDIARE   annulla [N]   correggi (chiede cosa)   ripeti [N]   forza ORDINE\n"
            "  correggi ultimo 64 7   correggi N ORDINE   cancella N   inserisci N ORDINE\n"
            "  scambia A B da N   piazza UNITÀ X Y [ROTTA]   imposta UNITÀ scafo|... N\n"
            "  colpo UNITÀ N   f BERSAGLIO danno N   incaglio   aggiungi   segna   togli\n"
            "  nota   promemoria N TESTO   metro   dadi veri   regole ricarica   fine\n"
            "DOMANDE   stato [UNITÀ]   bersagli   vista UNITÀ UNITÀ   probabilità BERSAGLIO\n"
            "  suggerisci   mappa   diario [N o UNITÀ]   perché   aiuto PAROLA\n"
            "SCHIERA   flotta NOME: NAVE*2, NAVE   piazza A, B X Y ne   misura approssimata\n"
            "  formazione   isola   tavolo   salva FILE\n"
            "TASTI     Tab completa · Ctrl-C scarta la riga · Ctrl-D esce, tutto salvato"
        ),
        "calc.help": (
            "za f aj 64 7             Zara fa fuoco su Ajax: 64 cm, e il dado dà 7\n"
            "za f aj r64              ogni faccia del dado; senza distanza, ogni fascia\n"
            "aj t za 15 4             siluri\n"
            "za v30 scafo 20          ricordato finché non lo cambi; anche dentro un tiro\n"
            "za segna direzione       un segnalino o un danno critico; `togli` lo leva\n"
            "coef 5 d10 f corazza 3 64 7    valori liberi; anche `cat N` e `tubi N`\n"
            "Dopo il bersaglio: e (di-punta), mod N, critico N. Il danno non è ricordato.\n"
            "`stato` elenca ciò che è ricordato, e `dimentica` lo cancella."
        ),
    },
}
