-- Gives an endless game an end: under Guideline's levels, 150 lines finish level 15.

local function count_down(game)
  game.stats.lines_left = math.max(game.options.lines - game.lines, 0)
  if game.stats.lines_left == 0 then game:win() end
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Marathon",
  description = "Score as much as you can in a set number of lines.",
  options = { lines = 150 },
  menu = { lines = { label = "Lines", choices = { 50, 100, 150, 200, 300, 500 } } },
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  on = { start = { goal = count_down }, clear = { goal = count_down } },
}
