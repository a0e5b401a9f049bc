-- The first bags of well-known openings, and the orders in which their pieces can be dropped.
-- A plan says where each piece goes; `placed` is the set of the names of those that are there.

local openings = {}

---@class mino.openings.Opening
---@field picture string[] each piece by its letter, top row first
---@field order string one order in which it can be built
---@field spin? string the piece that is turned into its place, after all the others

---@class mino.openings.Plan: mino.openings.Opening
---@field cells table<string, mino.Point[]> by piece, in the order of `piece:cells()`

---The openings by name: "TKI", "DT cannon" and "Perfect clear".
---@type table<string, mino.openings.Opening>
openings.known = {
  TKI = { order = "ILOSZJT", spin = "T", picture = {
    "...JJJ....",
    "L..ZZJS...",
    "LTTTZZSSOO",
    "LLTIIIISOO",
  } },
  ["DT cannon"] = { order = "OJZILST", picture = {
    "....T.....",
    "...TTTI...",
    "....ZJILS.",
    "OO.ZZJILSS",
    "OO.ZJJILLS",
  } },
  ["Perfect clear"] = { order = "IJOLZTS", picture = {
    "ILLL....SS",
    "ILOO...SST",
    "IJOO..ZZTT",
    "IJJJ...ZZT",
  } },
}

---Whether two lists of cells make the same shape, wherever they lie.
---@param a mino.Point[]
---@param b mino.Point[]
---@return boolean
local function alike(a, b)
  if #a ~= #b then return false end
  for i, cell in ipairs(a) do
    if cell.x - a[1].x ~= b[i].x - b[1].x or cell.y - a[1].y ~= b[i].y - b[1].y then
      return false
    end
  end
  return true
end

---@param piece mino.Piece
---@param cells mino.Point[]
---@return boolean
local function can_cover(piece, cells)
  for _, orientation in ipairs { "0", "R", "2", "L" } do
    piece.orientation = orientation
    if alike(piece:cells(), cells) then return true end
  end
  return false
end

---The opening or its mirror image, whichever this game's pieces can build; nil if neither.
---@param opening mino.openings.Opening
---@param game mino.Game
---@return mino.openings.Plan?
function openings.plan(opening, game)
  local picture = opening.picture
  for _, way in ipairs { 1, -1 } do
    local cells, possible = {}, true
    for x = 0, #picture[1] - 1 do
      for y = 0, #picture - 1 do
        local name = picture[#picture - y]:sub(way * (x + 1), way * (x + 1))
        cells[name] = cells[name] or {}
        table.insert(cells[name], { x = x, y = y })
      end
    end
    cells["."] = nil
    for name, place in pairs(cells) do
      possible = possible and can_cover(game:new_piece(name), place)
    end
    if possible then
      return { picture = picture, order = opening.order, spin = opening.spin, cells = cells }
    end
  end
end

---Whether a piece lies just where the plan wants it.
---@param plan mino.openings.Plan
---@param piece mino.Piece
---@return boolean
function openings.in_place(plan, piece)
  local cells, place = piece:cells(), plan.cells[piece.name]
  return place ~= nil and alike(cells, place)
    and cells[1].x == place[1].x and cells[1].y == place[1].y
end

---@param upper mino.Point[]
---@param lower mino.Point[]
---@return boolean
local function covers(upper, lower)
  for _, a in ipairs(upper) do
    for _, b in ipairs(lower) do
      if a.x == b.x and a.y > b.y then return true end
    end
  end
  return false
end

---Whether a piece can go in now: all that lie under it are there.
---@param plan mino.openings.Plan
---@param placed table
---@param name string
---@return boolean
function openings.ready(plan, placed, name)
  if placed[name] or not plan.cells[name] then return false end
  for other, cells in pairs(plan.cells) do
    local missing = other ~= name and other ~= plan.spin and not placed[other]
    if missing and (name == plan.spin or covers(plan.cells[name], cells)) then return false end
  end
  return true
end

---Placing a piece never stands in another's way, so it is enough to hold only those that must wait.
---@param plan mino.openings.Plan
---@param names string[] all seven, as they come
---@return boolean
local function buildable(plan, names)
  local placed, held = {}, nil
  for _, name in ipairs(names) do
    if openings.ready(plan, placed, name) then
      placed[name] = true
    elseif not held then
      held = name
    elseif openings.ready(plan, placed, held) then
      placed[held], held = true, name
    else
      return false
    end
  end
  return true
end

---The pieces that are not in `first`, shuffled so that after those they can be built with hold.
---@param plan mino.openings.Plan
---@param first string[]
---@return string[]
function openings.bag(plan, first)
  local had, known, rest = {}, {}, {}
  for _, name in ipairs(first) do
    if plan.cells[name] and not had[name] then had[name], known[#known + 1] = true, name end
  end
  for name in plan.order:gmatch(".") do
    if not had[name] then rest[#rest + 1] = name end
  end
  for _ = 1, 100 do
    local names = { table.unpack(known) }
    for i, name in ipairs(rest) do table.insert(names, #known + math.random(i), name) end
    if buildable(plan, names) then return { table.unpack(names, #known + 1) } end
  end
  return rest
end

return openings
