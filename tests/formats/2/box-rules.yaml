mine_strength: 7
damage_steps:
  holed: {when: {heavy_hits: 1+}, lose_speed: 4}
