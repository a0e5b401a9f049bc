-- The rules as seen in a mirror: shapes, spawn places and kicks.
-- Pieces keep their names and colours, and keys their meaning.

local tables = require "mino.tables"

local function flip(offset) return { -offset[1], offset[2] } end

local function mirror_piece(piece)
  local pictures, size = tables.pictures(piece)
  for _, rows in ipairs(pictures) do
    -- A picture that cannot be centred in its box lies to the left, so its image lies to the right.
    for y, row in ipairs(rows) do rows[y] = ("."):rep((size - #row) % 2) .. row:reverse() end
  end
  if pictures[4] then pictures[2], pictures[4] = pictures[4], pictures[2] end
  if piece.shape then piece.shape = pictures[1] else piece.shapes = pictures end
  piece.spawn = piece.spawn and flip(piece.spawn)
end

-- In a mirror R is L, so each turn takes the flipped kicks of its opposite.
local function mirror_kicks(kicks)
  if kicks == "never" then return kicks end
  local result = {}
  for key, inner in pairs(kicks) do
    if type(key) == "number" then
      result[key] = flip(inner)
    else
      local turn = key:find("^[0R2L][0R2L]$") and key:gsub("[RL]", { R = "L", L = "R" })
      result[turn or key] = mirror_kicks(inner)
    end
  end
  return result
end

---@type mino.Rules
return {
  name = "Mirror",
  description = "Every piece is its mirror image, but keeps its colour.",
  pieces = modify(function(pieces)
    for _, piece in pairs(pieces) do mirror_piece(piece) end
    return pieces
  end),
  kicks = modify(mirror_kicks),
  spawn = {
    lean = modify(function(lean) return lean == "left" and "right" or "left" end),
    offset = modify(flip),
  },
}
