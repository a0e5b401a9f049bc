-- Rung 3 of 7 on the ladder of rivals that the window offers.

return {
  name = "Regular",
  description = "Attacks steadily, at an easy pace.",
  extends = "lookahead",
  think = 500,
  hands = 3,
  reaction = "400ms",
}
