name: Training
table: [180.0, 120.0]
turns: 6
islands:
- name: Rock
  centre: [110.0, 60.0]
  radius: 8.0
sides:
- name: Italy
  units:
  - name: Zara
    at: [40.0, 28.0]
    heading: 90.0
    admiral: 2
    formation: line
    hull: 37
    max: 29
- name: Britain
  units:
  - name: Ajax
    at: [40.0, 92.0]
    heading: 90.0
    admiral: 1
    formation: line
    hull: 25
    coefficient: 1
  - name: Nubian
    at: [26.0, 92.0]
    heading: 90.0
    formation: line
    hull: 12
    max: 34
