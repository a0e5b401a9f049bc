-- Looks ahead through the hold and the preview, and plays for the rules' own goal. It has no table of
-- points or attacks: `pay` is whatever the scripts give. docs/bots.md defines the weights.

return {
  name = "Lookahead",
  think = 20000,
  threat = "incoming",
  weights = {
    -- The board
    holes = -2.39,
    nooks = 1.69,
    rows_with_holes = -1.73,
    hole_depth = -0.2,
    lid = -0.6,
    gaps = -0.798,
    steps = 0.112,
    cliffs = -0.00532,
    walls = -0.248,
    pits = -0.376,
    shafts = -0.58,
    ready = 0.556,
    reserve = -0.143,
    side_well = -0.165,

    -- The position
    height = 0.0732,
    high = -0.152,
    peril = -0.35,
    slot = 0.755,
    slot_lines = 0.377,
    slot_pay = 0.181,
    slot_soon = 0.163,
    spinner_held = 0.141,
    finisher_held = 0.319,
    streak = 2.11,

    -- The way there
    pay = 2.45,
    wait = -0.041,
    lines = -1.08,
    waste = -1.01,
    spinner_wasted = -1.65,
  },
}
