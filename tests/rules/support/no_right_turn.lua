return { kicks = { ["0R"] = "never" } }
