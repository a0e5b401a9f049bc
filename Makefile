# make deps run    installs what is missing, builds and plays
# make test        runs every test;  ONLY='search fumen' picks those with such a word in their path
# make web-deps web-run   builds the site for browsers, and serves it
# make install     see docs/install.md, which lists every target and variable

VERSION := 1.0.0
# The number in the library's name. It changes only if a public name does, which is never.
ABI := 1

BUILD ?= build
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy

# Both end up inside what is installed, so they must be absolute.
absolute = $(if $(filter-out /% ~/%,$(firstword $(1))),$(CURDIR)/)$(patsubst ~/%,$(HOME)/%,$(1))
override PREFIX := $(call absolute,$(PREFIX))
override LIBDIR := $(call absolute,$(LIBDIR))

WINDOW := $(if $(filter-out 0,$(HEADLESS)),,yes)
DARWIN := $(filter Darwin,$(shell uname))

# ---- Flags. pkg-config is asked on use, so that `make deps run` asks after the packages have come.

# Each system has its own name for Lua 5.4.
find_lua = $(shell for name in lua5.4 lua-5.4 lua54 lua; do \
  $(PKG_CONFIG) --exists "$$name >= 5.4 $$name < 5.5" 2>/dev/null && echo $$name && break; done)
LIB_PACKAGES = $(or $(find_lua),lua5.4) jansson
PACKAGES = $(LIB_PACKAGES) zlib $(if $(WINDOW),sdl2 SDL2_ttf fontconfig)
# The oldest releases that will do. docs/install.md has the same table.
LIB_VERSIONS = $(firstword $(LIB_PACKAGES)) >= 5.4.2, jansson >= 2.13
WINDOW_VERSIONS := , sdl2 >= 2.0.18, SDL2_ttf >= 2.0.18, fontconfig >= 2.12
VERSIONS = $(LIB_VERSIONS), zlib >= 1.2$(if $(WINDOW),$(WINDOW_VERSIONS))
SYSTEM_LIBRARIES := -lm -ldl -pthread
includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
libraries = $(shell $(PKG_CONFIG) --libs $(1)) $(SYSTEM_LIBRARIES) $(LDLIBS)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wno-psabi $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
DEFINES := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE $(if $(WINDOW),,-DMINO_HEADLESS) \
  -DMINO_VERSION='"$(VERSION)"' -DMINO_DATADIR='"$(PREFIX)/share/mino/scripts"'
SOURCE_FLAGS = -std=c11 -Iinclude -Isrc $(DEFINES) $(call includes,$(PACKAGES))

# One set of objects serves the program and both libraries. With every name hidden but the public
# ones, calls are direct and -fPIC costs the program nothing.
CODE_FLAGS := -fPIC -fvisibility=hidden -pthread -ffp-contract=off
COMPILE = $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(WARNINGS) $(SANITIZERS) $(CODE_FLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS)

# A step prints one short line: none with -s, and its commands too with V=1.
$(V).SILENT:
begin = @mkdir -p $(@D) $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,&& echo '  $@')

# ---- Files.

sources = $(filter-out src/platform/web/% $(if $(WINDOW),,src/platform/fonts.c), \
  $(sort $(foreach folder,$(1),$(wildcard $(folder)/*.c $(folder)/*/*.c))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
programs = $(patsubst %.c,$(BUILD)/%,$(1))
WINDOW_TESTS := $(if $(WINDOW),,$(shell grep -rlE '"ui/|support/window\.(h|bash)' tests))
tests = $(filter-out $(WINDOW_TESTS),$(sort $(wildcard $(1))))

ENGINE_SCRIPTS := $(sort $(wildcard scripts/engine/*.lua))
LIB_OBJECTS := $(call objects,$(call sources,src/core src/platform src/script src/format src/match src/search src/bot)) $(BUILD)/obj/engine.o
API_OBJECTS := $(call objects,$(call sources,src/api))
TOOL_OBJECTS := $(call objects,$(call sources,src/lab $(if $(WINDOW),src/ui)))
CLI_OBJECTS := $(call objects,$(call sources,src/cli))
SUPPORT_OBJECTS := $(call objects,$(call tests,tests/support/*.c))

# On Apple's systems a test cannot stand between the library and the allocator or the clock.
UNIT_TESTS := $(filter-out $(if $(DARWIN),%/out_of_memory %/broken_clocks),$(call programs,$(call tests,tests/unit/*.c)))
BENCHMARKS := $(call programs,$(call tests,tests/bench/*.c))
FUZZERS := $(call programs,$(call tests,tests/fuzz/*.c))
TESTS := $(UNIT_TESTS) $(call tests,tests/rules tests/e2e/*.sh)
chosen = $(foreach path,$(1),$(if $(ONLY),$(if $(strip \
  $(foreach word,$(ONLY),$(findstring $(word),$(path:$(BUILD)/%=%)))),$(path)),$(path)))

SHARED := $(if $(DARWIN),libmino.dylib,libmino.so)
SONAME := $(if $(DARWIN),libmino.$(ABI).dylib,libmino.so.$(ABI))
HELP_FILES := $(addprefix $(BUILD)/,mino.1 mino.bash mino.zsh mino.fish)

# ---- Targets.

.PHONY: all deps run test bench lint fuzz run-fuzzers tsan pot po install uninstall dist clean FORCE
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(BUILD)/mino $(BUILD)/libmino.a $(BUILD)/$(SHARED) $(BUILD)/mino.pc $(HELP_FILES)

deps:
	.ci/deps $(if $(WINDOW),,headless)

run: $(BUILD)/mino
	$(BUILD)/mino

test: $(BUILD)/mino $(call chosen,$(TESTS))
	MINO=$(abspath $(BUILD)/mino) SANITIZE=$(SANITIZE) tests/run $(call chosen,$(TESTS))

bench: $(BUILD)/mino $(call chosen,$(BENCHMARKS))
	for benchmark in $(call chosen,$(BENCHMARKS)); do $$benchmark || exit; done

lint: $(if $(FILES),,$(BUILD)/mino) web-packages | $(filter deps,$(MAKECMDGOALS))
	MINO=$(abspath $(BUILD)/mino) .ci/lint $(SOURCE_FLAGS) -Itests

fuzz:
	$(MAKE) --no-print-directory run-fuzzers BUILD=$(BUILD)/fuzz CC=clang \
	  CFLAGS='-O1 -g' SANITIZE=address,undefined,fuzzer-no-link

run-fuzzers: $(BUILD)/mino $(call chosen,$(FUZZERS))
	MINO=$(abspath $(BUILD)/mino) tests/fuzz/run $(call chosen,$(FUZZERS))

tsan:
	$(MAKE) --no-print-directory test BUILD=$(BUILD)/tsan HEADLESS=1 SANITIZE=thread ONLY=threads

pot:
	mkdir -p $(BUILD)
	src/ui/words/template.sh > $(BUILD)/mino.pot

po: pot
	for file in scripts/po/*.po; do \
	  msgmerge --quiet --update --backup=none --no-location --no-wrap $$file $(BUILD)/mino.pot || exit; done

clean:
	rm -rf $(BUILD)

# ---- Installing. One list serves both ways: `put` takes a mode, a file and where it goes.

# The scripts have a folder of their own because, under ~/.local, share/mino is also the user's.
SCRIPTS := $(shell find scripts -type f ! -path 'scripts/engine/*' ! -name '.*')
SHARE := $(PREFIX)/share

define installed
$(call put,755,$(BUILD)/mino,$(PREFIX)/bin/mino)
$(call put,644,include/mino/mino.h,$(PREFIX)/include/mino/mino.h)
$(call put,644,$(BUILD)/libmino.a,$(LIBDIR)/libmino.a)
$(call put,755,$(BUILD)/$(SONAME),$(LIBDIR)/$(SONAME))
$(call put,644,$(BUILD)/mino.pc,$(LIBDIR)/pkgconfig/mino.pc)
$(call put,644,$(BUILD)/mino.1,$(SHARE)/man/man1/mino.1)
$(call put,644,$(BUILD)/mino.bash,$(SHARE)/bash-completion/completions/mino)
$(call put,644,$(BUILD)/mino.zsh,$(SHARE)/zsh/site-functions/_mino)
$(call put,644,$(BUILD)/mino.fish,$(SHARE)/fish/vendor_completions.d/mino.fish)
$(foreach file,$(SCRIPTS),$(call put,644,$(file),$(SHARE)/mino/$(file)))
$(foreach file,$(wildcard README.md) $(shell find docs -type f),$(call put,644,$(file),$(SHARE)/doc/mino/$(file)))
endef

define installed_with_window
$(call put,644,src/install/mino.desktop,$(SHARE)/applications/mino.desktop)
$(call put,644,src/install/mino.svg,$(SHARE)/icons/hicolor/scalable/apps/mino.svg)
endef

install: put = to="$(DESTDIR)$(3)" && (umask 022 && mkdir -p "$${to%/*}") && install -m $(1) $(2) "$$to" || exit;
install: all
	$(installed)
	$(if $(WINDOW),$(installed_with_window))
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(SHARED)"
	echo "Installed Mino $(VERSION) under $(DESTDIR)$(PREFIX)"

uninstall: put = rm -f "$(DESTDIR)$(3)" || exit;
uninstall:
	$(installed)
	$(installed_with_window)
	rm -f "$(DESTDIR)$(LIBDIR)/$(SHARED)"
	for own in include/mino share/mino/scripts share/doc/mino; do \
	  find "$(DESTDIR)$(PREFIX)/$$own" -depth -type d -exec rmdir {} \; 2>/dev/null || true; done
	rmdir "$(DESTDIR)$(SHARE)/mino" 2>/dev/null || true

DIST := mino-$(VERSION)

dist:
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -Rp Makefile docs include scripts src tests .ci .clang-* $(wildcard README.md .lua*) $(BUILD)/$(DIST)
	rm -f $(BUILD)/$(DIST)/src/web/node_modules
	tar -C $(BUILD) -czf $(BUILD)/$(DIST).tar.gz $(DIST)
	rm -rf $(BUILD)/$(DIST)
	echo $(BUILD)/$(DIST).tar.gz

# ---- Building.

# These two files change only when what they record does, so that what it affects is made again.
# All else waits for them, and they wait for `deps` or `clean` if that was asked for too.
record = mkdir -p $(@D) && echo '$(subst ','\'',$(1))' > $@.$$$$ && \
  if cmp -s $@.$$$$ $@; then rm $@.$$$$; else mv $@.$$$$ $@; fi

$(BUILD)/flags: FORCE | $(filter deps clean,$(MAKECMDGOALS))
	$(PKG_CONFIG) --print-errors --short-errors --exists '$(VERSIONS)' || { \
	  echo '`make deps` installs what is missing; HEADLESS=1 builds without SDL.' \
	    'docs/install.md has the least versions.' >&2; exit 1; }
	$(call record,$(VERSION) $(WINDOW) $(WERROR) $(CC) $(CPPFLAGS) $(SANITIZERS) $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS))

$(BUILD)/prefix: FORCE | $(BUILD)/flags
	$(call record,$(PREFIX) $(LIBDIR))

$(BUILD)/obj/src/platform/folders.o: $(BUILD)/prefix

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	$(begin)
	$(COMPILE) -c -o $@ $<

# The engine's own Lua is built into the program, as an array of bytes for each file.
$(BUILD)/engine.c: $(ENGINE_SCRIPTS) scripts/engine | $(filter clean,$(MAKECMDGOALS))
	$(begin)
	{ echo '#include "script/engine.h"'; echo 'const EngineModule engine_modules[] = {'; \
	  for file in $(ENGINE_SCRIPTS); do \
	    echo "{\"$$(basename $$file .lua)\", (const unsigned char[]){"; \
	    od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; echo '0}},'; \
	  done; echo '{0}};'; } > $@

$(BUILD)/obj/engine.o: $(BUILD)/engine.c $(BUILD)/flags
	$(begin)
	$(COMPILE) -c -o $@ $<

$(BUILD)/mino: $(CLI_OBJECTS) $(TOOL_OBJECTS) $(LIB_OBJECTS)
	$(begin)
	$(LINK) -o $@ $^ $(call libraries,$(PACKAGES))

# What links against one of these two archives takes only the parts that it uses.
$(BUILD)/obj/library.a: $(LIB_OBJECTS)
$(BUILD)/obj/tests.a: $(SUPPORT_OBJECTS) $(API_OBJECTS) $(TOOL_OBJECTS) $(LIB_OBJECTS)
$(BUILD)/libmino.a: $(BUILD)/obj/libmino.o

$(BUILD)/%.a:
	$(begin)
	rm -f $@
	$(AR) qcs $@ $^

# The static library is one object, in which the hidden names can become local. Under -flto,
# gcc has to be told to finish that object.
PLAIN_OBJECT = $(if $(filter -flto%,$(CFLAGS)),$(if $(findstring clang,$(CC)),-flto,-flinker-output=nolto-rel))

$(BUILD)/obj/libmino.o: $(API_OBJECTS) $(BUILD)/obj/library.a
	$(begin)
	$(CC) -r -nostdlib $(PLAIN_OBJECT) -o $@ $^
	$(if $(DARWIN),,$(OBJCOPY) --localize-hidden $@)

$(BUILD)/$(SONAME): $(API_OBJECTS) $(BUILD)/obj/library.a
	$(begin)
	$(LINK) -shared $(if $(DARWIN),-install_name "$(LIBDIR)/$(SONAME)",-Xlinker -soname=$(SONAME)) \
	  -o $@ $^ $(call libraries,$(LIB_PACKAGES))

$(BUILD)/$(SHARED): $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

$(BUILD)/mino.pc: src/install/mino.pc.in $(BUILD)/prefix $(BUILD)/flags
	$(begin)
	{ echo 'prefix=$(PREFIX)'; echo 'libdir=$(patsubst $(PREFIX)/%,$${prefix}/%,$(LIBDIR))'; } | \
	  sed 's/ /\\ /g' > $@
	sed -e 's/@VERSION@/$(VERSION)/; s/@PACKAGES@/$(LIB_VERSIONS)/' \
	  -e 's/@LIBRARIES@/$(SYSTEM_LIBRARIES)/' $< >> $@

# The manual page and the completions take their commands and flags from the program's own help.
$(HELP_FILES): $(BUILD)/%: src/install/%.in src/install/from_help.awk $(BUILD)/mino
	$(begin)
	MINO=$(BUILD)/mino awk -v version=$(VERSION) -f src/install/from_help.awk $< > $@

$(UNIT_TESTS) $(BENCHMARKS) $(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/obj/tests.a
	$(begin)
	$(LINK) $(TEST_LINK) -o $@ $^ $(call libraries,$(PACKAGES) cmocka)

$(FUZZERS): TEST_LINK := -fsanitize=fuzzer
$(BUILD)/tests/unit/out_of_memory: TEST_LINK := \
  $(foreach name,malloc calloc realloc strdup free arena_resize,-Wl,--wrap=$(name))

$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra -Wno-unused-parameter
$(BUILD)/obj/tests/%.o: SOURCE_FLAGS += -Itests $(call includes,cmocka)

include src/web/web.mk

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
