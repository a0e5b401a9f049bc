-- Clears send garbage to a rival, and the last in play wins. The table is Puyo Puyo Tetris's.
-- To change what a clear sends, set these options or wrap `attack`: see docs/versus.md.

local attack = require "mino.attack"
local outcome = require "mino.outcome"
local versus = require "mino.versus"

---@type mino.Rules
return {
  kind = "mode",
  name = "Versus",
  description = "Clears send garbage to your rivals. The last in play wins.",

  options = {
    attack = attack.guideline,
    difficult = attack.difficult,
    clear_rows = { 0, 1, 2, 4 }, -- by lines
    spin_rows = { 2, 4, 6 },
    mini_rows = { 0, 1 },
    combo_rows = { 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5 }, -- by clears in a row
    back_to_back_rows = 1,
    perfect_rows = 10,
    multiplier = 1,
    opener_pieces = 0,

    garbage_delay = "500ms",
    garbage_cap = 10,
    clears_block = false,
    messiness = 30, -- in 100, that a row's hole is drawn afresh
    attack_messiness = 100, -- the same for the first row of an attack

    margin_time = "2min",
    margin_growth = 0.008, -- a second
    sudden_death = "5min",

    targeting = "even",
    merit = outcome.by_time,
    levels = false, -- whether lines raise the level, and so punish whoever clears the most
  },
  menu = {
    garbage_delay = { label = "Garbage delay", choices = { "0ms", "333ms", "500ms", "1s", "2s" } },
    garbage_cap = { label = "Rows at once", min = 1, max = 20 },
    messiness = { label = "Messiness", min = 0, max = 100, step = 10 },
    margin_time = { label = "Margin time", choices = { "30s", "1min", "2min", "3min", "5min" } },
    sudden_death = { label = "Sudden death", choices = { "2min", "5min", "10min", "60min" } },
    targeting = { label = "Targeting", choices = { "even", "random", "payback", "weakest" } },
  },

  goal = "attack",
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  countdown = "3s",
  on = {
    start = { versus = versus.start },
    lock = { versus = versus.lock },
    clear = {
      versus = versus.chain,
      level = modify(function(rise, rules) return rules.options.levels and rise or false end),
    },
    receive = { versus = versus.receive, outcome = outcome.hear },
    over = { outcome = outcome.report },
    late = { outcome = outcome.hear },
    draw = { versus = versus.draw, streaks = versus.draw_streaks },
  },
}
