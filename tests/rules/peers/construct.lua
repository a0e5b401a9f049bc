-- Construct: build the pattern that is shown, and nothing else, anywhere on the floor.
-- A wrong try costs nothing: Wipe empties the board. Three patterns win.
local PATTERNS = {
  { "####", "####" }, { ".##.", ".##.", "####" }, { "#..#", "####", "####", ".##." },
}
local stage = 1

local function shape(left)
  local rows, cells = PATTERNS[stage], {}
  for i, row in ipairs(rows) do
    for x in row:gmatch "()#" do table.insert(cells, { left + x - 1, #rows - i }) end
  end
  return cells
end

local function survey(game) -- the leftmost filled column, and the number of cells
  local left, count = nil, 0
  for x = 0, game.width - 1 do
    for y = 0, game.top - 1 do
      if game:filled(x, y) then left, count = left or x, count + 1 end
    end
  end
  return left or 3, count
end

local function wipe(game) while game.top > 0 do game:remove_row(0) end end

local function judge(game)
  local left, count = survey(game)
  local cells = shape(left)
  if count ~= #cells then return end
  for _, cell in ipairs(cells) do
    if not game:cell(cell[1], cell[2]) then return end
  end
  game.stats.built = stage
  if stage == #PATTERNS then return game:win("all built") end
  stage = stage + 1
  game:announce("Built")
  wipe(game)
end

return {
  kind = "mode", name = "Construct", record = "time", gravity = "0G", clear = false,
  actions = { hold = true }, buttons = { wipe = { label = "Wipe", key = "V" } },
  on = {
    start = function(game) game.stats.built = 0 end,
    lock = judge,
    hold = function(game) game.can_hold = true end,
    press = function(game, event) if event.action == "wipe" then wipe(game) end end,
    draw = function(game, pen)
      local cells = shape((survey(game)))
      pen:piece(cells, "#fff", 0.15)
      pen:outline(cells, "#fd0")
      pen:hide("lines")
    end,
  },
}
