-- A short marathon against the clock.

---@type mino.Rules
return {
  kind = "mode",
  extends = "marathon",
  name = "Sprint",
  description = "Clear 40 lines as fast as you can.",
  options = { lines = 40 },
  countdown = "3s",
  record = "time",
}
