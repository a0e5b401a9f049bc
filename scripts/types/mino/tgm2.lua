---@meta mino.tgm2
-- Generated from scripts/engine/ by `make test ONLY=generated UPDATE=1`.

return require "lib.tgm2"
