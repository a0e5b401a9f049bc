-- The colours that a script gives one piece, in the core's order.

local pictures = require "engine.pictures"
local values = require "engine.values"

---@param dealt table
---@param piece table as the rules have it
---@return table? tints
---@return string? expected
return function(dealt, piece)
  local tints, known = {}, 0
  local given = type(dealt.colors) == "table" and dealt.colors or {}
  for i, letter in ipairs(pictures.letters(piece)) do
    tints[i + 1], known = given[letter] or dealt.color, known + (given[letter] and 1 or 0)
  end
  tints[1] = dealt.color
  for _ in pairs(given) do known = known - 1 end
  for key in pairs(dealt) do
    if key ~= "name" and key ~= "color" and (key ~= "colors" or given ~= dealt.colors) then
      return nil, "a table of only name, color and colors"
    end
  end
  if known ~= 0 then return nil, "a piece with `colors` only for letters that it has" end
  for i, color in pairs(tints) do
    local rgb, expected = values.color(color)
    if not rgb then return nil, "a piece with " .. expected end
    tints[i] = rgb
  end
  return tints
end
