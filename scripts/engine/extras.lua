-- The members of `game` and of pieces that the first edition lacks, and that Lua can say.

local native = require "engine.native"
local suggest = require "engine.suggest"
local tints_of = require "engine.tints"
local values = require "engine.values"

local SOUNDS = "shift turn hold lock drop clear announce level countdown lose win menu "
  .. "quad spin combo streak break perfect attack alert garbage danger"
local PLACES = { live = -1, hold = -2 } -- as in src/core/game.h
local QUARTERS = { cw = 1, flip = 2, ccw = 3 }
local ORIENTATIONS = native.orientations

local known = {}
for word in SOUNDS:gmatch("%a+") do known[word] = true end

---@param game any
---@param name any
---@param pitch any
local function sound(game, name, pitch)
  if game ~= native.the_game then values.check_self(game, "game:sound") end
  if not known[name] then
    local problem = "game:sound: %s is not one of %s%s"
    error(problem:format(values.quote(name), SOUNDS:gsub(" ", ", "), suggest(name, known)), 0)
  end
  if pitch and not values.integer(pitch, -24, 24) then
    error("game:sound: a pitch is a whole number from -24 to 24, not " .. values.quote(pitch), 0)
  end
  native.sound(name, pitch)
end

---@param members table
---@param rules table
return function(members, rules)
  members.sound, members.new_piece = sound, native.new_piece

  function members.resize(game, width, height)
    values.check_self(game, "game:resize")
    if not native.resize(width, height) then
      error("write game:resize in so many words, so that room is kept for it", 0)
    end
  end

  function members.paint(game, place, colors)
    values.check_self(game, "game:paint")
    local index = values.integer(place, 1, 16)
    if not (index or PLACES[place]) or type(colors) ~= "table" then
      error('game:paint takes "live", "hold" or a place in the preview, and { color = ... }', 0)
    end
    local name = index and game.next[index] or place == "hold" and game.hold
      or place == "live" and game.piece and game.piece.name
    if not name then return end
    local tints, expected = tints_of(colors, rules.pieces[name])
    if not tints then error(("game:paint: expected %s"):format(expected), 0) end
    native.dress(PLACES[place] or index - 1, table.unpack(tints, 1, 8))
  end

  local turn = rules.turn
  function native.piece.turned(piece, action)
    values.check_self(piece, "piece:turned")
    if not QUARTERS[action] then
      error('piece:turned takes "cw", "ccw" or "flip", not ' .. values.quote(action), 0)
    end
    local from, number = piece.orientation, 1
    while ORIENTATIONS[number] ~= from do number = number + 1 end
    local copy, to = piece:copy(), ORIENTATIONS[(number - 1 + QUARTERS[action]) % 4 + 1]
    copy.orientation = to
    native.trial(number)
    local event = { piece = copy, action = action, from = from, to = to }
    local answer = turn and turn(native.the_game, event) or not turn and copy:kick()
    native.trial(0)
    answer = answer == true and copy or answer
    return answer and answer:fits() and answer or nil
  end
end
