-- Lines charge a meter, and a button spends it. While it runs, full rows gather at the floor and
-- points count double. They clear together at the first lock after time is up, or room runs out.

local GLOW, READY = "#f4f1ff", "#8f7bff"

local zone = { charge = 0 } -- in lines; while it runs, `ends` is the tick at which time is up

local function keep(game)
  zone = game.kept.zone or zone
  game.kept.zone = zone
end

local function share(game) return math.min(zone.charge / game.options.zone_lines, 1) end

local function enter(game, event)
  if event.action ~= "zone" or zone.ends or share(game) < 1 / 4 then return end
  zone.ends = game.tick + math.ceil(share(game) * game:ticks(game.options.zone_time))
  zone.charge = 0
  game:announce("Zone")
end

local function gathered(game)
  for y = 0, game.top - 1 do
    for x = 0, game.width - 1 do
      if not game:filled(x, y) then return y end
    end
  end
  return game.top
end

local function move_row(game, from, to)
  local cells = {}
  for x = 0, game.width - 1 do cells[x] = game:cell(x, from) end
  game:remove_row(from)
  game:insert_row(to)
  for x = 0, game.width - 1 do game:set(x, to, cells[x]) end
end

-- Sends the rows that were due to clear to the floor. Single cells that were due still go.
local function gather(game, due)
  local floor, cells = 0, {}
  for _, item in ipairs(due) do
    if type(item) == "table" then
      table.insert(cells, item)
    else
      if item > floor then move_row(game, item, floor) end
      floor = floor + 1
    end
  end
  return cells
end

local function has_room(game)
  for _, name in ipairs(game.pieces) do
    if not game:new_piece(name):fits() then return false end
  end
  return game.top <= game.height
end

local function fill_meter(game, event)
  if not event.zone then
    zone.charge = math.min(zone.charge + event.lines, game.options.zone_lines)
  elseif not zone.ends and #event.rows > 0 then
    game:announce("Zone clear")
  end
end

local function draw(game, pen)
  if not zone.ends then
    local ready = share(game) >= 1 / 4
    return pen:meter("Zone", share(game), ready and READY or "#737b8c", ready and "Ready" or "")
  end
  local left, rows = zone.ends - game.tick, gathered(game)
  local text = left > 0 and math.ceil(left / game.rules.rate) .. " s" or "Last piece"
  pen:meter("Zone", left / game:ticks(game.options.zone_time), GLOW, text)
  for y = 0, rows - 1 do
    for x = 0, game.width - 1 do pen:cell(x, y, GLOW, 0.85) end
  end
  if rows == 0 then return end
  local lines = math.ceil(rows / game.rules.scale)
  pen:text((game.width - 1) / 2, (rows - 1) / 2, lines, READY, math.min(rows, 3))
end

---@type mino.Rules
return {
  name = "Zone",
  description = "Charge the meter, then gather rows at the floor and clear them all at once.",
  options = { zone_lines = 16, zone_time = "20s" }, -- what fills the meter, and how long that lasts
  buttons = { zone = { label = "Zone", key = "V" } },

  clear = modify(function(clear, rules)
    local rows_stay = not rules.clear -- here they clear all the same
    return function(game, event)
      local due = rows_stay and event.rows or clear(game, event) or {}
      event.zone = zone.ends ~= nil
      if zone.ends and game.tick < zone.ends and has_room(game) then return gather(game, due) end
      zone.ends = nil
      return due
    end
  end),
  score = modify(function(score)
    return function(game, event) return (score(game, event) or 0) * (event.zone and 2 or 1) end
  end),
  top_out = modify(function(top_out)
    return function(game, event) -- a piece that is fixed too high comes down with the clear
      if zone.ends and event.cause == "lock" and gathered(game) > 0 then return false end
      return top_out(game, event)
    end
  end),
  on = {
    start = { zone = keep }, press = { zone = enter }, clear = { zone = fill_meter },
    draw = { zone = draw },
  },
}
