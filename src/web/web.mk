# The site: the program as WebAssembly, and the page around it. docs/web.md is the manual.

SITE := $(BUILD)/web
WASM := $(BUILD)/wasm
NPM := $(BUILD)/npm
PORT ?= 8000
EMCC ?= emcc
# Vectors make the bots three times as fast. -O3 and -flto add a tenth to the size for little more.
WEB_CFLAGS ?= -O2 -msimd128

# ---- The libraries, from the distribution's source packages unless their folders are named.

PACKAGE_SOURCES := $(BUILD)/web-sources
LUA_SOURCE ?= $(PACKAGE_SOURCES)/lua5.4
JANSSON_SOURCE ?= $(PACKAGE_SOURCES)/jansson
SDL_SOURCE ?= $(PACKAGE_SOURCES)/libsdl2
ZLIB_SOURCE ?= $(PACKAGE_SOURCES)/zlib
LIBRARY_FOLDERS := $(LUA_SOURCE) $(JANSSON_SOURCE) $(SDL_SOURCE) $(ZLIB_SOURCE)

SDL_PARTS := . atomic cpuinfo events file libm power render render/opengles2 render/software stdlib \
  thread thread/generic timer timer/unix loadso/dlopen sensor sensor/dummy video/yuv2rgb \
  $(foreach part,audio joystick video,$(part) $(part)/emscripten) audio/disk audio/dummy

# The files of each, from its folder. They are looked for on use, once web-deps has brought them.
within = $(patsubst $(1)/%,%,$(wildcard $(addprefix $(1)/,$(2))))
lua_files = $(filter-out src/lua.c src/luac.c,$(call within,$(LUA_SOURCE),src/*.c))
jansson_files = $(call within,$(JANSSON_SOURCE),src/*.c)
sdl_files = $(call within,$(SDL_SOURCE),$(SDL_PARTS:%=src/%/*.c))
zlib_files = $(filter-out gz%,$(call within,$(ZLIB_SOURCE),*.c))

WEB_INCLUDES := $(addprefix -isystem ,$(WASM)/include $(LUA_SOURCE)/src $(JANSSON_SOURCE)/src \
  $(SDL_SOURCE)/include $(ZLIB_SOURCE))

# ---- The program. A file of the web's own stands in for the one of that name in these places.

WEB_OWN := $(wildcard src/web/*.c src/platform/web/*.c)
WEB_REPLACED := src/platform/fonts.c src/platform/warden.c \
  $(foreach folder,platform bot ui ui/draw,$(addprefix src/$(folder)/,$(notdir $(WEB_OWN))))
WEB_SOURCES := $(WEB_OWN) $(filter-out $(WEB_REPLACED) src/api/%,$(call sources,src/*))
WEB_OBJECTS := $(patsubst %.c,$(WASM)/%.o,$(sort $(filter-out $(WEB_REPLACED),$(WEB_SOURCES)))) $(WASM)/engine.o
WEB_SCRIPTS := $(filter-out scripts/types/%,$(shell find scripts -type f ! -path 'scripts/engine/*' ! -name '.*'))

WEB_COMPILE = $(EMCC) $(WEB_CFLAGS) -ffp-contract=off $(WEB_INCLUDES)

# The page has a loop of its own, so the commands are built as for a machine with no window.
$(WASM)/src/cli/%.o: WEB_DEFINES := -DMINO_HEADLESS

WEB_LINK := -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker \
  -sDYNAMIC_EXECUTION=0 -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB \
  -sMAXIMUM_MEMORY=1GB -sTOTAL_STACK=4MB \
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free \
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,UTF8ToString,allocateUTF8 \
  -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE='$$autoResumeAudioContext,$$dynCall' \
  --js-library src/web/imports.js

WEB_TESTING = MINO=$(abspath $(BUILD)/mino) SITE=$(abspath $(SITE)) WASM=$(abspath $(WASM))

# ---- Targets.

.PHONY: web-deps web web-run web-test web-bench web-site

web-deps:
	EMCC=$(EMCC) .ci/deps web
	.ci/web-sources $(PACKAGE_SOURCES) \
	  $(patsubst $(PACKAGE_SOURCES)/%,%,$(filter $(PACKAGE_SOURCES)/%,$(LIBRARY_FOLDERS)))
	$(MAKE) --no-print-directory web-packages

# A second make, which sees the files that web-deps has brought.
web: | $(filter web-deps clean,$(MAKECMDGOALS))
	for folder in $(LIBRARY_FOLDERS); do test -d $$folder || { \
	  echo "There is no $$folder. \`make web-deps\` installs what the site needs." >&2; exit 1; }; done
	$(MAKE) --no-print-directory web-site

web-run: web
	node src/web/serve.mjs $(SITE) $(PORT)

web-test: web $(BUILD)/mino
	.ci/deps browser
	$(WEB_TESTING) tests/run $(call chosen,$(sort $(wildcard tests/web/*.test.mjs)))

web-bench: web $(BUILD)/mino
	$(WEB_TESTING) node tests/web/bench.mjs

web-site: $(SITE)/index.html

# ---- Building.

$(WASM)/flags: FORCE
	$(call record,$(VERSION) $(EMCC) $(WEB_CFLAGS) $(LIBRARY_FOLDERS))

# What the libraries' own builds would have configured. Debian's Lua asks for the last.
$(WASM)/include: $(WASM)/flags
	mkdir -p $@
	sed 's/@json_inline@/inline/; s/@json_have_long_long@/1/; s/@json_have_[a-z_]*@/0/' \
	  $(JANSSON_SOURCE)/src/jansson_config.h.in > $@/jansson_config.h
	printf '#define %s 1\n' HAVE_STDINT_H HAVE_UNISTD_H > $@/jansson_private_config.h
	echo '#define DEB_HOST_MULTIARCH ""' > $@/lua5.4-deb-multiarch.h
	touch $@

# library NAME,FOLDER,FLAGS
define library
WEB_LIBRARIES += $(WASM)/$(1).a
$(WASM)/$(1).a: $(patsubst %.c,$(WASM)/$(1)/%.o,$($(1)_files))
	$$(begin)
	rm -f $$@
	$(EMCC:emcc=emar) qcs $$@ $$^
$(WASM)/$(1)/%.o: $(2)/%.c $(WASM)/include
	mkdir -p $$(@D)
	$$(WEB_COMPILE) -w $(3) -c -o $$@ $$<
endef

$(eval $(call library,lua,$(LUA_SOURCE),-DLUA_COMPAT_5_3))
$(eval $(call library,jansson,$(JANSSON_SOURCE),-DHAVE_CONFIG_H))
$(eval $(call library,sdl,$(SDL_SOURCE),-Os -DSDL_HAVE_YUV=0 -DSDL_HAVE_RLE=0))
$(eval $(call library,zlib,$(ZLIB_SOURCE),))

$(WASM)/src/%.o: src/%.c $(WASM)/include
	$(begin)
	$(WEB_COMPILE) -std=c11 -Iinclude -Isrc $(filter-out -DMINO_DATADIR=% -DMINO_HEADLESS,$(DEFINES)) \
	  $(WEB_DEFINES) $(WARNINGS) -MMD -MP -c -o $@ $<

$(WASM)/engine.o: $(BUILD)/engine.c $(WASM)/include
	$(begin)
	$(WEB_COMPILE) -Isrc -c -o $@ $<

# Debian's Emscripten finds its own modules by NODE_PATH, and its tools fail if node has `fetch`.
$(WASM)/mino.js: $(WEB_OBJECTS) $(WEB_LIBRARIES) $(WEB_SCRIPTS) src/web/imports.js src/web/web.mk
	$(begin)
	NODE_PATH=/usr/share/nodejs $(EMCC) $(WEB_CFLAGS) $(WEB_LINK) -o $@ $(filter %.o %.a,$^) \
	  $(foreach file,$(WEB_SCRIPTS),--embed-file $(file)@/$(file))

# The notices that must go with the program. Emscripten's covers its C library.
$(WASM)/licenses.txt: $(WASM)/flags
	{ echo '# Lua'; sed -n '/^\* Copyright/,/^\*\*\*/p' $(LUA_SOURCE)/src/lua.h; \
	  echo '# Jansson'; cat $(JANSSON_SOURCE)/LICENSE; echo '# SDL'; cat $(SDL_SOURCE)/LICENSE.txt; \
	  echo '# zlib'; sed '/\*\//q' $(ZLIB_SOURCE)/zlib.h; echo '# Emscripten'; \
	  cat /dev/null $(wildcard /usr/share/doc/emscripten/copyright $(shell $(EMCC:emcc=em-config) EMSCRIPTEN_ROOT)/LICENSE); } > $@

# The packages lie under build/, and a link lets the page's tools find them.
$(NPM)/node_modules: src/web/package.json src/web/package-lock.json
	$(begin)
	cp $^ $(NPM)
	cd $(NPM) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@

.PHONY: web-packages
web-packages: $(NPM)/node_modules
	ln -sfn $(abspath $<) src/web/node_modules

$(SITE)/index.html: $(WASM)/mino.js $(WASM)/licenses.txt $(shell find src/web/page -type f) src/web/bundle.mjs \
  $(wildcard docs/*.md scripts/types/*.lua) $(NPM)/node_modules | web-packages
	$(begin)
	node src/web/bundle.mjs $(WASM) $(SITE)

-include $(shell find $(WASM)/src -name '*.d' 2>/dev/null)
