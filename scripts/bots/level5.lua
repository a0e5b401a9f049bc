-- Rung 5 of 7 on the ladder of rivals that the window offers.

return {
  name = "Expert",
  description = "Quick, and wastes little.",
  extends = "lookahead",
  think = 5000,
  hands = 8,
  reaction = "120ms",
}
