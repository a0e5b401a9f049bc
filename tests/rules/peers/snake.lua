-- Snake: no piece is in play, and the arrow keys steer.
-- Each apple adds a cell; a wall or your own body ends the game.
local WAYS = { west = { -1, 0 }, east = { 1, 0 }, south = { 0, -1 }, north = { 0, 1 } }
local body, way, wish, apple = {}, WAYS.east, WAYS.east, nil

local function place_apple(game)
  local free = {}
  for y = 0, game.height - 1 do
    for x = 0, game.width - 1 do
      if not game:filled(x, y) then table.insert(free, { x, y }) end
    end
  end
  if #free == 0 then return game:win("board full") end
  apple = free[math.random(#free)]
end

local function grow(game, x, y)
  table.insert(body, { x, y })
  game:set(x, y, { color = "#5c5" })
end

local function crawl(game)
  way = wish
  local x, y = body[#body][1] + way[1], body[#body][2] + way[2]
  local eats = x == apple[1] and y == apple[2]
  if not eats then
    local tail = table.remove(body, 1)
    game:set(tail[1], tail[2], nil)
  end
  if game:filled(x, y) then return game:lose("crashed") end
  grow(game, x, y)
  if eats then
    game.score = game.score + 1
    place_apple(game)
  end
  game:after(game.options.pace, crawl)
end

return {
  kind = "mode", name = "Snake", options = { pace = 10 }, preview = 0, deal = false,
  actions = { left = false, right = false, down = false, drop = false, cw = false, ccw = false },
  buttons = {
    west = { label = "Left", key = "Left" }, east = { label = "Right", key = "Right" },
    south = { label = "Down", key = "Down" }, north = { label = "Up", key = "Up" },
  },
  board = { width = 16, height = 16, hidden = 0, ceiling = true },
  on = {
    start = function(game)
      for x = 2, 4 do grow(game, x, 8) end
      apple = { 8, 8 }
      game:after(game.options.pace, crawl)
    end,
    press = function(_, event)
      local new = WAYS[event.action]
      if new and new[1] * way[1] + new[2] * way[2] == 0 then wish = new end
    end,
    draw = function(_, pen)
      pen:cell(apple[1], apple[2], "#f55")
      for _, part in ipairs { "level", "lines", "pace" } do pen:hide(part) end
    end,
  },
}
