-- The fewest presses that bring a piece to each place where a straight drop can leave it.
-- It asks the game how pieces turn and where they fit, so it holds under any rules.

local finesse = {}

---@class mino.finesse.Route
---@field piece mino.Piece where the keys have brought it
---@field keys string[]

---@class mino.finesse.Search
---@field shortest table<string, string[]> the keys that lead to each `finesse.place` found so far
---@field edge mino.finesse.Route[] the routes that the next press makes longer
---@field seen table<string, boolean>
---@field heavy boolean whether the piece is on the ground after every move, as under 20G

---A copy of a piece, dropped as far as it goes.
---@param piece mino.Piece
---@return mino.Piece
function finesse.landed(piece)
  local copy, rows = piece:copy(), 0
  while piece:fits(0, -rows - 1) do rows = rows + 1 end
  copy.y = copy.y - rows
  return copy
end

---A text that is the same for pieces that cover the same cells, however they are turned.
---@param piece mino.Piece
---@return string
function finesse.place(piece)
  local words = { piece.name }
  for i, cell in ipairs(piece:cells()) do words[i + 1] = cell.x .. "," .. cell.y end
  return table.concat(words, " ")
end

---@param piece mino.Piece?
---@param dx integer
---@return mino.Piece?
local function shifted(piece, dx)
  return piece and piece:copy():kick { { dx, 0 } }
end

---Under a ceiling a piece may have to fall a little before it can turn, and waiting is free.
---@param piece mino.Piece
---@param action "cw"|"ccw"|"flip"
---@return mino.Piece?
local function turned(piece, action)
  local lower = piece:copy()
  for _ = 1, piece.size do
    local result = lower:turned(action)
    if result or not lower:kick { { 0, -1 } } then return result end
  end
end

---@param search mino.finesse.Search
---@param piece mino.Piece?
---@param before string[]
---@param key string?
local function reach(search, piece, before, key)
  if not piece then return end
  if search.heavy then piece = finesse.landed(piece) end
  local state = ("%s %s %d %d"):format(piece.name, piece.orientation, piece.x, piece.y)
  if search.seen[state] then return end
  search.seen[state] = true

  local keys, place = { table.unpack(before) }, finesse.place(finesse.landed(piece))
  keys[#keys + 1] = key
  search.shortest[place] = search.shortest[place] or keys
  table.insert(search.edge, { piece = piece, keys = keys })
end

---Begins a search from this piece. Its `shortest` has a list of keys for each `finesse.place`, at
---first only for the one straight below.
---@param piece mino.Piece
---@return mino.finesse.Search
function finesse.search(piece)
  local search = { shortest = {}, edge = {}, seen = {}, heavy = piece.resting }
  reach(search, piece:copy(), {})
  return search
end

---Adds the places that take one press more. A key is a turn or a shift by its action's name, or
---"far left" or "far right" for a direction that is held until the piece is blocked.
---@param search mino.finesse.Search
---@param rules table
function finesse.deepen(search, rules)
  local routes = search.edge
  search.edge = {}
  for _, route in ipairs(routes) do
    for side, dx in pairs { left = -rules.step, right = rules.step } do
      local piece = rules.actions[side] and shifted(route.piece, dx) or nil
      local far = piece
      reach(search, piece, route.keys, side)
      while piece do
        far = search.heavy and finesse.landed(piece) or piece
        piece = shifted(far, dx)
      end
      reach(search, far, route.keys, "far " .. side)
    end
    for _, turn in ipairs { "cw", "ccw", "flip" } do
      if rules.actions[turn] then reach(search, turned(route.piece, turn), route.keys, turn) end
    end
  end
end

return finesse
