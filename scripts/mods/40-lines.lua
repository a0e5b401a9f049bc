-- The sprint that other games have: always 40 lines, and gravity that stays as it began.

local function draw(_, pen)
  for _, part in ipairs { "score", "level", "lines" } do pen:hide(part) end
end

---@type mino.Rules
return {
  kind = "mode",
  extends = "sprint",
  name = "40 Lines",
  description = "Clear 40 lines as fast as you can. Gravity stays constant.",
  options = { steady = true },
  menu = { lines = false, steady = false },
  on = { draw = { bare = draw } },
}
