-- Pierre Dellacherie's weights for six features, which he set by trial and error.

return {
  name = "Dellacherie",
  weights = {
    landing_height = -1,
    eroded_cells = 1,
    row_transitions = -1,
    column_transitions = -1,
    holes = -4,
    wells = -1,
  },
}
