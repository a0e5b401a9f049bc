-- A tool: reads a delay from the command line as a rule file would.

local values = require "engine.values"

local PARTS = 1000 -- of a tick

---@param delay { text: string, rate: number, exact: boolean }
---@return number|false ticks whole, unless they are to be exact
return function(delay)
  local number = tonumber(delay.text)
  local ticks = values.delay(number or delay.text, delay.rate)
  if not ticks or not delay.exact then return ticks or false end
  local parts = values.delay(delay.text, delay.rate * PARTS) -- the same for a count of ticks
  return number or parts and parts ~= ticks and parts / PARTS or ticks
end
