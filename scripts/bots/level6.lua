-- Rung 6 of 7 on the ladder of rivals that the window offers.

return {
  name = "Master",
  description = "As fast as a tournament player.",
  extends = "lookahead",
  think = 20000,
  hands = 12,
  reaction = "50ms",
}
