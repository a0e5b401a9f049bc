-- A short marathon against the clock.

---@type mino.Rules
return {
  kind = "mode",
  extends = "marathon",
  name = "Sprint",
  description = "Clear a set number of lines as fast as you can.",
  options = { lines = 40 },
  menu = { lines = { choices = { 10, 20, 40, 100, 200, 1000 } } },
  countdown = "3s",
  record = "time",
}
