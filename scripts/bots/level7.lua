-- Rung 7 of 7 on the ladder of rivals that the window offers.

return {
  name = "Machine",
  description = "Few can beat it.",
  extends = "lookahead",
  think = 50000,
  hands = 24,
}
