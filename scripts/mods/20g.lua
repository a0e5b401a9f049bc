-- The highest gravity there is.

return {
  name = "20G",
  description = "Pieces are on the ground as soon as they appear.",
  gravity = "20G",
}
