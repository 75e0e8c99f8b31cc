run modules.orders --seed 7 --save modules.jsonl
run box.orders --seed 7 --save box.jsonl
run rough.orders --seed 7 --save rough.jsonl
run lenient.orders --seed 7 --save lenient.jsonl
run first.orders --seed 7 --save first.jsonl
new training second.jsonl --seed 7 --after first.jsonl --repair 50
export second.jsonl --scenario -o second.yaml
export box.jsonl --scenario -o box.yaml
batch shots.csv --seed 1 -o results.xlsx
skirmish Italy Britain --points 100 --seed 1 -o fight.yaml
