-- Pieces of twice the size, which move two columns at a time. Two rows count as one line.

---@type mino.Rules
return {
  name = "Big",
  description = "Pieces of twice the size.",
  scale = 2,
  step = 2,
  credit = modify(function(credit)
    return function(game, event) return (credit(game, event) + 1) // 2 end
  end),
}
