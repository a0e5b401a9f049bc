-- TGM3's extra kicks, tried when the usual turn fails: the I off walls, the I and T off the floor.
-- One floor kick a piece. Unlike in Cambridge, the I need not touch a side, nor the T rest.

local function extra_kick(event)
  local piece, upright = event.piece, event.to == "R" or event.to == "L"
  if piece.name == "I" and not upright then return piece:kick { { 1, 0 }, { 2, 0 }, { -1, 0 } } end
  if piece.vars.floor_kicks > 0 then return nil end

  local unturned = piece:copy()
  unturned.orientation = event.from
  piece.vars.floor_kicks = 1
  if piece.name == "I" and unturned.resting then return piece:kick { { 0, 1 }, { 0, 2 } } end
  if piece.name == "T" and event.to == "2" then return piece:kick { { 0, 1 } } end
end

---@type mino.Rules
return {
  name = "TGM3 kicks",
  description = "Wall kicks for the I, and one floor kick for the I and the T.",
  vars = { floor_kicks = 0 },
  turn = modify(function(turn)
    return function(game, event) return turn(game, event) or extra_kick(event) end
  end),
}
