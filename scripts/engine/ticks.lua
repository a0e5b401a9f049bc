-- A tool: reads a delay from the command line as a rule file would.

local values = require "engine.values"

---@param delay { text: string, rate: number }
---@return integer|false ticks
return function(delay)
  return values.delay(tonumber(delay.text) or delay.text, delay.rate) or false
end
