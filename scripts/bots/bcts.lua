-- Thiery and Scherrer's "Building Controllers for Tetris": Dellacherie's features and two more,
-- with weights found by the cross-entropy method.

return {
  name = "BCTS",
  weights = {
    landing_height = -12.629,
    eroded_cells = 6.601974,
    row_transitions = -9.215815,
    column_transitions = -19.77356,
    holes = -13.08335,
    wells = -10.48747,
    hole_depth = -1.611863,
    rows_with_holes = -24.04087,
  },
}
