-- Looks ahead through the hold and the preview, and plays for the rules' own goal. It has no table
-- of points or attacks: `pay` is whatever the scripts give. docs/bots.md defines the weights.

return {
  name = "Lookahead",
  think = 20000,
  threat = "incoming",
  weights = {
    -- The board
    holes = -2.15,
    nooks = 1.59,
    rows_with_holes = -1.95,
    hole_depth = -0.316,
    lid = -0.377,
    gaps = -1.01,
    steps = 0.0731,
    cliffs = -0.0558,
    walls = -0.139,
    pits = -0.517,
    shafts = -0.485,
    ready = 0.649,
    reserve = -0.225,
    side_well = -0.298,

    -- The position
    height = 0.186,
    high = -0.12,
    peril = -0.422,
    slot = 0.83,
    slot_lines = 0.0382,
    slot_pay = 0.31,
    slot_soon = 0.302,
    spinner_held = 0.15,
    finisher_held = 0.468,
    streak = 2.29,

    -- The way there
    pay = 2.17,
    wait = -0.0305,
    lines = -0.755,
    waste = -1.52,
    spinner_wasted = -2.32,
  },
}
