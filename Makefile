# make deps run    installs what is missing, builds and plays
# make test        runs every test;  make test ONLY=search  those whose path has "search" in it
#
# BUILD=dir, SANITIZE=address,undefined and WERROR=1 make a second build beside the first.

VERSION := 1.0.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Each system has its own name for Lua 5.4.
LUA_PACKAGE := $(firstword $(foreach name,lua5.4 lua-5.4 lua54 lua,\
  $(shell $(PKG_CONFIG) --exists '$(name) >= 5.4' '$(name) < 5.5' 2>/dev/null && echo $(name))) lua5.4)
LIB_PACKAGES = $(LUA_PACKAGE) jansson
UI_PACKAGES = sdl2 SDL2_ttf fontconfig

# Expanded on use, so that `make deps run` asks pkg-config after the packages have come.
includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
libraries = $(shell $(PKG_CONFIG) --libs $(1)) -lm -pthread

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wno-psabi $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
DEFINES := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
  -DMINO_VERSION='"$(VERSION)"' -DMINO_DATADIR='"$(PREFIX)/share/mino"'
SOURCE_FLAGS = -std=c11 -Iinclude -Isrc $(DEFINES) $(call includes,$(LIB_PACKAGES) $(UI_PACKAGES))
COMPILE = $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(WARNINGS) $(SANITIZERS) -pthread -ffp-contract=off $(CFLAGS) -MMD -MP
LINK = $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS)

sources = $(sort $(foreach folder,$(1),$(wildcard $(folder)/*.c $(folder)/*/*.c)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(call sources,$(1)))
ENGINE_SCRIPTS := $(sort $(wildcard scripts/engine/*.lua))
LIB_OBJECTS := $(call objects,src/core src/script src/format src/lab) $(BUILD)/obj/engine.o
UI_OBJECTS := $(call objects,src/ui)
CLI_OBJECTS := $(call objects,src/cli)
SUPPORT_OBJECTS := $(call objects,tests/support)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

.PHONY: all deps run test lint bench clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/mino

deps:
	@.ci/deps

run: $(BUILD)/mino
	$(BUILD)/mino

TESTS := $(UNIT_TESTS) $(wildcard tests/rules tests/e2e/*.sh)
CHOSEN_TESTS := $(foreach test,$(TESTS),$(if $(findstring $(ONLY),$(test))$(if $(ONLY),,all),$(test)))

test: $(BUILD)/mino $(CHOSEN_TESTS)
	@MINO=$(abspath $(BUILD)/mino) SANITIZE=$(SANITIZE) tests/run $(CHOSEN_TESTS)

bench: $(BUILD)/mino $(BENCHMARKS)
	@for benchmark in $(BENCHMARKS); do $$benchmark || exit; done

lint:
	@.ci/lint $(SOURCE_FLAGS) -Itests

clean:
	rm -rf $(BUILD)

$(BUILD)/mino: $(CLI_OBJECTS) $(UI_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -o $@ $^ $(call libraries,$(LIB_PACKAGES) $(UI_PACKAGES))

# Tests link against an archive, so each takes only the parts that it uses.
$(BUILD)/parts.a: $(SUPPORT_OBJECTS) $(UI_OBJECTS) $(LIB_OBJECTS)
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/parts.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(call libraries,$(LIB_PACKAGES) $(UI_PACKAGES) cmocka)

# This test stands between the library and the allocator.
$(BUILD)/tests/unit/out_of_memory: override LDFLAGS += \
  $(foreach name,malloc calloc realloc strdup free,-Wl,--wrap=$(name))

$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra -Wno-unused-parameter
$(BUILD)/obj/tests/%.o: DEFINES += -Itests $(call includes,cmocka)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# The engine's own Lua is built into the program, as an array of bytes for each file.
$(BUILD)/engine.c: $(ENGINE_SCRIPTS) $(wildcard scripts/engine)
	@mkdir -p $(@D)
	@{ echo '#include "script/engine.h"'; echo 'const EngineModule engine_modules[] = {'; \
	  for file in $(ENGINE_SCRIPTS); do \
	    echo "{\"$$(basename $$file .lua)\", (const unsigned char[]){"; \
	    od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; echo '0}},'; \
	  done; echo '{0}};'; } > $@

$(BUILD)/obj/engine.o: $(BUILD)/engine.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
