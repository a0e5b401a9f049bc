-- The names of the actions, the rules' own buttons included, in the core's order.

local native = require "engine.native"

---@param rules table
---@return string[]
return function(rules)
  local names = table.move(native.actions, 1, #native.actions, 1, {})
  for name in pairs(rules.buttons or {}) do names[#names + 1] = name end
  return names
end
