-- A rule set that says as little as it can, so that every other key has its default.

return {
  kind = "rules",
  pieces = { A = { shape = { "##", "#." } }, B = { shape = { "###" } } },
}
