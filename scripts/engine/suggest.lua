-- Finds what a misspelt name was meant to be.

local native = require "engine.native"

---@param word any
---@param ... table<any, any> the known names are their keys
---@return string hint to end a message with; "" if no name is near
return function(word, ...)
  if type(word) ~= "string" or #word > 48 then return "" end
  local best, least = nil, math.max(#word // 3, #word > 1 and 1 or 0) + 1
  for _, known in ipairs { ... } do
    for name in pairs(known) do
      if type(name) == "string" and math.abs(#name - #word) < least then
        local edits = native.distance(word, name)
        if edits < least then best, least = name, edits end
      end
    end
  end
  return best and ('; did you mean "%s"?'):format(best) or ""
end
