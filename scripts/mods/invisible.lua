-- Fixed cells fade away within `options.fade`, and show again when the game is over.

---@type mino.Rules
return {
  name = "Invisible",
  description = "The stack fades from sight. Remember it.",
  options = { fade = "500ms" },
  ghost = false,
  style = modify(function(style)
    return function(game, cell)
      local color, opacity = style(game, cell)
      if cell.role ~= "fixed" or game.reason then return color, opacity end
      return color, (opacity or 1) * (1 - (cell.age + 1) / (game:ticks(game.options.fade) + 1))
    end
  end),
}
