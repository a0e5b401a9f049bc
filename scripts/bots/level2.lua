-- Rung 2 of 7 on the ladder of rivals that the window offers.

return {
  name = "Casual",
  description = "Slow, but sets up a quad or a spin now and then.",
  extends = "lookahead",
  think = 150,
  hands = 2,
  reaction = "600ms",
}
