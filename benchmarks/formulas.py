"""The house rules written out as formulas, against the same rules built in."""

from benchmarks.batch import sheet
from benchmarks.measuring import ADMIRAL, process_times, time_ratio

AS_FORMULAS = ("--rules", "house-formulas")


def measure(folder):
    jobs = {
        "a batch of 100,000 rows": ("batch", sheet(folder, 100_000), "--seed", "1", "-o", folder / "out.csv"),
        "300 battles": ("simulate", "river-plate", "--seed", "1", "--json", "--games", "300", "--jobs", "1"),
    }
    for name, job in jobs.items():
        formulas, house = process_times((*ADMIRAL, *job, *AS_FORMULAS), (*ADMIRAL, *job), rounds=5)
        yield time_ratio(f"{name}: formulas / house rules", formulas, house, at_most=1.5)
