-- A layer that puts each new piece where a test wants it, whether or not keys could get it there.
-- `options.at` lists { x, y, orientation } of the box, one for each piece.

return {
  options = { at = {} },
  on = {
    spawn = function(game)
      local at, piece = game.options.at[game.locked + 1], game.piece:copy()
      if not at then return end
      piece.x, piece.y, piece.orientation = at[1], at[2], at[3]
      assert(game:put(piece), "the piece does not fit where the test puts it")
    end,
  },
}
