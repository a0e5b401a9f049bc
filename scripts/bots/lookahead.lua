-- Looks ahead through the hold and the preview, and plays for the rules' own goal. It has no table of
-- points or attacks: `pay` is whatever the scripts give, in lines of the best clear without a spin.

return {
  name = "Lookahead",
  think = 20000,
  threat = "incoming",
  weights = {
    holes = -3, nooks = 1, rows_with_holes = -2, hole_depth = -0.25, gaps = -0.4, steps = -0.25,
    cliffs = -0.2, walls = -0.2, pits = -0.3, shafts = -0.5, ready = 0.5, reserve = -0.1,
    side_well = -0.2, height = -0.2, high = -0.1, peril = -1, slot = 0.5, slot_lines = 0.1,
    slot_pay = 0.6, slot_soon = 0.1, spinner_held = 0.5, finisher_held = 0.2, streak = 1.5,
    pay = 1.8, wait = -0.02, lines = -0.8, waste = -0.5, spinner_wasted = -1.5,
  },
}
