# Smoke
smoke_radius: {value: 6, mark: house}               # cm
smoke_phases: {value: 2, mark: house}
