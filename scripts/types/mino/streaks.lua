---@meta mino.streaks
-- Generated from scripts/engine/ by `make test ONLY=generated UPDATE=1`.

return require "lib.streaks"
