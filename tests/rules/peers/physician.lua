-- Physician: line up four of a colour with two-coloured pills. Loose pills fall; viruses stay.
-- Kill all the viruses, of which the start level in the menu sets the number.
local COLORS, VIRUS = { 0xff5555, 0xffdd33, 0x5599ff }, 1
local function any() return COLORS[math.random(3)] end

local function cells(game, tag)
  local all = {}
  for i = 0, game.top * game.width - 1 do
    local cell = game:cell(i % game.width, i // game.width)
    if cell and (not tag or cell.tag == tag) then table.insert(all, cell) end
  end
  return all
end

local function fours(game)
  local found = {}
  for _, cell in ipairs(cells(game)) do
    for dx = 0, 1 do
      local run, other = {}, cell
      while other and other.color == cell.color do
        table.insert(run, other)
        other = game:cell(other.x + dx, other.y + 1 - dx)
      end
      if #run >= 4 then table.move(run, 1, #run, #found + 1, found) end
    end
  end
  return found
end

local function fall(game)
  for _, cell in ipairs(cells(game, 0)) do
    local pill, free = {}, true
    for x = cell.x - 1, cell.x + 1 do
      local half = game:cell(x, cell.y)
      if half and (x == cell.x or cell.id ~= 0 and half.id == cell.id) then
        table.insert(pill, half)
        free = free and not game:filled(x, cell.y - 1)
      end
    end
    if free then
      for _, half in ipairs(pill) do
        game:set(half.x, half.y, nil)
        game:set(half.x, half.y - 1, half)
      end
      return fall(game)
    end
  end
  return true
end

local function count(game)
  game.stats.viruses = #cells(game, VIRUS)
  if game.stats.viruses == 0 then game:win("cured") end
end

local function infect(game)
  while #cells(game, VIRUS) < 4 * (game.level + 1) do
    local x, y = math.random(0, 7), math.random(0, 12)
    game:set(x, y, { color = any(), tag = VIRUS })
    if #fours(game) > 0 then game:set(x, y, nil) end
  end
  count(game)
end

return {
  kind = "rules", name = "Physician", board = { width = 8, height = 16, hidden = 1 },
  options = { level = 0 }, menu = { level = { label = "Start level", min = 0, max = 20 } },
  level = modify(function(_, rules) return rules.options.level end),
  pieces = { P = { shapes = ".. a. .. b.\nab b. ba a.", colors = { a = "#fff", b = "#fff" } } },
  deal = function() return { name = "P", colors = { a = any(), b = any() } } end,
  kicks = { { 0, 0 }, { -1, 0 } }, clear = fours, settle = fall, delays = { clear = 20 },
  score = function(_, event) return 25 * event.cells * event.chain end,
  on = {
    start = infect, clear = count,
    draw = function(game, pen)
      for _, cell in ipairs(cells(game, VIRUS)) do pen:text(cell.x, cell.y, "x", "#000") end
    end,
  },
}
