-- The same pieces for all, and no garbage. With a mode against the clock, such as Sprint or Dig,
-- the first to its goal wins. Otherwise the highest score does.

local outcome = require "mino.outcome"

---@type mino.Rules
return {
  kind = "mode",
  name = "Race",
  description = "The same pieces and no garbage. The first to the goal, or the top score, wins.",
  options = { merit = outcome.by_record },
  countdown = "3s",
  on = {
    lock = { outcome = outcome.judge },
    receive = { outcome = outcome.hear },
    over = { outcome = outcome.report },
    late = { outcome = outcome.hear },
  },
}
