-- Garbage rises from below, at first every `options.seconds` and then ever faster.
-- The game is won by outlasting `options.rows` of it.

local AMBER, RED = "#f2cf3a", "#ec4f55"

local flood = { risen = 0, due = 0, gap = 0 } -- rows so far; the next one's tick and open column

-- Twice as fast after 30 rows, three times after 60.
local function wait(game)
  return math.max(math.floor(game.options.seconds * game.rules.rate * 30 / (30 + flood.risen)), 1)
end

local function prepare(game)
  local columns = math.max(game.width // game.rules.scale, 2)
  flood.due, flood.gap = flood.due + wait(game), (flood.gap + math.random(columns - 1)) % columns
  game.stats.rows_left = game.options.rows - flood.risen
end

local function start(game)
  if game.kept.survival then
    flood = game.kept.survival
    game.stats.rows_left = math.max(game.options.rows - flood.risen, 0)
  else
    game.kept.survival, flood.due, flood.gap = flood, game.tick, math.random(0, game.width)
    prepare(game)
  end
end

local function rise(game)
  if game.tick < flood.due or not game.piece then return end -- a row waits for a clear to finish
  if flood.risen >= game.options.rows then return game:win("survived") end
  local scale = game.rules.scale
  local row = ("#"):rep(flood.gap * scale) .. ("."):rep(scale) .. ("#"):rep(game.width)
  for _ = 1, scale do game:insert_row(0, row:sub(1, game.width)) end
  game:sound("garbage")
  flood.risen = flood.risen + 1
  prepare(game)
end

local function warn(game, pen)
  if game.reason then return end
  local left, scale = math.max(flood.due - game.tick, 0), game.rules.scale
  local seconds, last = left / game.rules.rate, flood.risen >= game.options.rows
  pen:meter(last and "Hold on" or "Next row", 1 - left / wait(game), seconds < 1 and RED or AMBER,
    ("%.1f"):format(seconds))
  if seconds >= 1 or last then return end
  for x = 0, game.width - 1 do -- the floor glows, except where the gap will be
    if x // scale ~= flood.gap then pen:cell(x, 0, RED, 0.5 * (1 - seconds)) end
  end
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Survival",
  description = "Outlast garbage that rises ever faster.",
  figure = "rows_left",
  options = { rows = 60, seconds = 6 },
  menu = {
    rows = { label = "Rows", min = 20, max = 200, step = 20 },
    seconds = { label = "Seconds a row", min = 1, max = 10 },
  },
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  countdown = "3s",
  on = { start = { survival = start }, tick = { survival = rise }, draw = { survival = warn } },
}
