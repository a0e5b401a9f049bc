-- The highest gravity there is.

---@type mino.Rules
return {
  name = "20G",
  description = "Pieces are on the ground as soon as they appear.",
  gravity = "20G",
}
