-- No hurry and no losing: whatever would end the game sweeps the board instead.

---@type mino.Rules
return {
  kind = "mode",
  name = "Zen",
  description = "Gentle gravity and no game over.",
  gravity = "1s",
  top_out = modify(function(top_out)
    return function(game, event)
      if not top_out(game, event) then return false end
      while game.top > 0 do game:remove_row(game.top - 1) end
      game:announce("Fresh start")
      return false
    end
  end),
}
