-- Rung 4 of 7 on the ladder of rivals that the window offers.

return {
  name = "Skilled",
  description = "Spins often, at about a piece a second.",
  extends = "lookahead",
  think = 2000,
  hands = 5,
  reaction = "250ms",
}
