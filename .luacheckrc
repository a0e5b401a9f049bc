std = "lua54"
max_line_length = 100
exclude_files = { "build" }

files["scripts"] = { read_globals = { "modify", "replace", "math.sample", "math.shuffled" } }
files["scripts/engine"] = { read_globals = { "attempt", "framed" } }
files["scripts/engine/types"] = { unused_args = false, globals = { "attempt", "framed" } }
files["tests"] = { read_globals = { "modify", "replace", "test" } }
