-- What leaves a game: messages to other seats, and `game.kept` to the rules of a reload.

local native = require "engine.native"
local parcel = require "engine.parcel"
local values = require "engine.values"

local MAX_BYTES, MAX_A_TICK, KEPT_DEPTH = 1000, 64, 4

---@param format string
local function fail(format, ...) error("game:send: " .. format:format(...), 0) end

---@param members table
---@return function keep what C calls as HOOK_KEEP
return function(members)
  local tick, count = 0, 0
  function members.send(game, message, seat)
    values.check_self(game, "game:send")
    if type(message) ~= "table" then
      fail("expected a table such as { rows = 2 }; got %s", values.quote(message))
    end
    if seat ~= nil and not values.integer(seat, 1, game.seats) then
      fail("expected a seat from 1 to %d; got %s", game.seats, values.quote(seat))
    end
    local text, skipped = parcel.write(message, 0)
    if skipped ~= nil then
      fail("a message holds only numbers, strings and booleans; its %s is %s",
        values.quote(skipped), values.quote(message[skipped]))
    end
    if #text > MAX_BYTES then fail("a message takes %d bytes at most, not %d", MAX_BYTES, #text) end
    tick, count = game.tick, tick == game.tick and count + 1 or 1
    if count > MAX_A_TICK then fail("the limit is %d messages in a tick", MAX_A_TICK) end
    native.send(text, seat)
  end

  local kept = native.the_game.kept
  local written = {} -- C reads the text after the call, so it must not be collected
  return function()
    local text = native.event_text()
    for key, value in pairs(parcel.read(text)) do kept[key] = value end
    if text then return end
    written[1] = parcel.write(kept, KEPT_DEPTH)
    native.answer(written[1])
  end
end
