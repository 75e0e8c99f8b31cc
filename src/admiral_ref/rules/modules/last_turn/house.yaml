# Victory
withdrawn_share: {value: 1/2, mark: house}          # of the hull that a withdrawn unit had left
