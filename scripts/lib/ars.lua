-- The pieces of Sega's game, and the way that Arika's games turn them.

local ars = {}

---For `pieces`: the seven tetrominoes, which appear flat side up.
ars.pieces = {
  T = { color = "#35c7e8", shapes = [[
    ... .#. ... .#.
    ### ##. .#. .##
    .#. .#. ### .#. ]] },
  J = { color = "#4a74ee", shapes = [[
    ... .#. ... .##
    ### .#. #.. .#.
    ..# ##. ### .#. ]] },
  L = { color = "#f2913a", shapes = [[
    ... ##. ... .#.
    ### .#. ..# .#.
    #.. .#. ### .## ]] },
  S = { color = "#d05ce0", shapes = [[
    ... #..
    .## ##.
    ##. .#. ]] },
  Z = { color = "#5ccb52", shapes = [[
    ... ..#
    ##. .##
    .## .#. ]] },
  I = { color = "#ec4f55", shapes = [[
    .... ..#.
    #### ..#.
    .... ..#.
    .... ..#. ]] },
  O = { color = "#f2cf3a", shape = { "##", "##" } },
}

---For `kicks`: one column right, then one left. The I and the O do not kick.
ars.kicks = { all = { { 0, 0 }, { 1, 0 }, { -1, 0 } }, I = { { 0, 0 } }, O = { { 0, 0 } } }

local CENTRE_RULED = { J = true, L = true, T = true }

---Whether the first blocked cell, in reading order, is in the middle column of the box.
---@param game mino.Game
---@param piece mino.Piece
---@return boolean
local function blocked_in_centre(game, piece)
  local first
  for _, cell in ipairs(piece:cells()) do -- they come by column, from the left
    if game:filled(cell.x, cell.y) and (not first or cell.y > first.y) then first = cell end
  end
  local scale = game.rules.pieces[piece.name].scale or game.rules.scale
  return first ~= nil and (first.x - piece.x) // scale == 1
end

---The centre-column rule: a flat J, L or T that is first blocked there does not kick.
---(NullpoMino kicks whenever any blocked cell is off-centre.)
---@param game mino.Game
---@param event mino.TurnEvent
---@return mino.Piece?
function ars.turn(game, event)
  local piece, from = event.piece, event.from
  local own = (from == "0" or from == "2") and not piece:fits() and game.rules.pieces[piece.name]
  local ruled = own and CENTRE_RULED[own.like or piece.name]
  if ruled and blocked_in_centre(game, piece) then return nil end
  return piece:kick()
end

return ars
