-- A short marathon against the clock. With `options.steady`, pieces never fall any faster.

local function hold_steady(gravity, rules)
  if not rules.options.steady or type(gravity) ~= "function" then return gravity end
  local first
  return function(game)
    first = first or gravity(game)
    return first
  end
end

---@type mino.Rules
return {
  kind = "mode",
  extends = "marathon",
  name = "Sprint",
  description = "Clear a set number of lines as fast as you can.",
  options = { lines = 40, steady = false },
  menu = {
    lines = { choices = { 10, 20, 40, 100, 200, 1000 } },
    steady = { label = "Constant gravity" },
  },
  gravity = modify(hold_steady),
  goal = "lines",
  figure = "lines_left",
  countdown = "3s",
  record = "time",
}
