total: divide
cm_per_knott: 2
