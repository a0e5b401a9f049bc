-- Warns of a mistake that a game gets over. The game must go on as it always has.

local native = require "engine.native"

local MAX_WARNINGS = 20

local advice, said, count = {}, {}, 0

---Says each problem once in a game.
---@param problem string
---@param place? string "file:line"; by default that of the script's call
function advice.warn(problem, place)
  if said[problem] or count == MAX_WARNINGS then return end
  said[problem], count = true, count + 1
  native.warn(problem, place)
end

---For text that the game holds in a fixed room.
---@param text any
---@param limit integer
---@param what string
function advice.measure(text, limit, what)
  if type(text) == "string" and #text > limit then
    advice.warn(("%s is cut short: it holds at most %d bytes"):format(what, limit))
  end
end

return advice
