# The web page: the same program, compiled by Emscripten. See isyou-web(7).

SITE = build/web
WASM = build/wasm
MODULES = $(WASM)/node_modules

EMCC ?= emcc
WEB_CFLAGS ?= -Os
WEB_LDFLAGS ?= -Os
WEB_PORT ?= 8080
REPORTER ?= tap

WEB_PACKAGES = emscripten llvm python3 websocketd $(if $(shell command -v npm),,nodejs npm)
WEB_TEST_PACKAGES = chromium clang-tidy fonts-dejavu-core websockify

# src/web/ stands in for these: the terminal, and sockets with all that listens on them.
NATIVE_ONLY = $(patsubst %,src/term/%.c,term signals sound clipboard) src/net/wire/address.c \
    src/net/server/% src/cli/serve.c $(shell grep -lE '<(curses|termkey)\.h>' src/term/*.c)
WEB_SOURCES = $(filter-out $(NATIVE_ONLY),$(SOURCES)) $(wildcard src/web/*.c)
WEB_OBJECTS = $(WEB_SOURCES:%.c=$(WASM)/%.o)
WEB_SOURCE_FLAGS = -std=c11 -Isrc -Isrc/web/include -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE
WEB_COMPILE = $(EMCC) $(WEB_SOURCE_FLAGS) $(WARNINGS) $(WEB_CFLAGS)

comma = ,
WRAPPED = poll read send close getchar exit
WEB_SETTINGS = MODULARIZE ENVIRONMENT=web DYNAMIC_EXECUTION=0 ALLOW_MEMORY_GROWTH \
    TOTAL_STACK=8MB INITIAL_MEMORY=32MB ABORTING_MALLOC=0 FORCE_FILESYSTEM \
    ASYNCIFY ASYNCIFY_STACK_SIZE=65536 ASYNCIFY_IMPORTS=host_sleep \
    EXPORTED_FUNCTIONS=_start,_malloc \
    EXPORTED_RUNTIME_METHODS=FS,ENV,UTF8ToString,stringToUTF8,allocateUTF8
WEB_LINK = $(EMCC) $(WEB_LDFLAGS) --no-entry --js-library src/web/host.js \
    $(WRAPPED:%=-Wl$(comma)--wrap=%) $(WEB_SETTINGS:%=-s%)

# Debian's Emscripten looks for its own modules on NODE_PATH too.
WITH_NODE = NODE_PATH=$(abspath $(MODULES)):/usr/share/nodejs
PAGE_FILES = index.html style.css icon.svg

.PHONY: web web-deps web-test-deps web-play web-test web-format web-lint bench-web

web: $(addprefix $(SITE)/,$(PAGE_FILES) isyou.js isyou.wasm levels.json licences.txt)

web-deps:
	+@$(MAKE) --no-print-directory deps PACKAGES='$(WEB_PACKAGES)'

web-test-deps:
	+@$(MAKE) --no-print-directory deps PACKAGES='$(PACKAGES) $(WEB_PACKAGES) $(WEB_TEST_PACKAGES)'

web-play: web
	@echo 'Open http://127.0.0.1:$(WEB_PORT)/'
	@python3 -m http.server --bind 127.0.0.1 --directory $(SITE) $(WEB_PORT)

web-test: web $(PROGRAM)
	$(WITH_NODE) node --test --test-concurrency=1 --test-reporter=$(REPORTER) \
	    $(call chosen,$(wildcard tests/web/*_test.js))

PRETTIER = $(MODULES)/.bin/prettier --log-level=warn --print-width=100 --tab-width=4 \
    $(wildcard src/web/*.js src/web/page/*.ts tests/web/*.js)

web-format: $(MODULES)/.installed
	$(PRETTIER) --write

web-lint: $(MODULES)/.installed
	$(PRETTIER) --check
	$(MODULES)/.bin/tsc --project src/web
	$(WITH_NODE) $(MODULES)/.bin/eslint --config src/web/eslint.config.js src/web tests/web
	$(WEB_COMPILE) -Werror -fsyntax-only $(wildcard src/web/*.c)
	clang-tidy --quiet $(wildcard src/web/*.c) -- $(WEB_SOURCE_FLAGS) $$($(EMCC) --cflags)

bench-web: web
	@$(WITH_NODE) node tests/web/bench.js

$(MODULES)/.installed: src/web/package.json src/web/package-lock.json | $(WASM)/flags
	cp $^ $(WASM)
	cd $(WASM) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(WASM)/flags: FORCE | $(filter web-deps web-test-deps,$(MAKECMDGOALS))
	@command -v $(firstword $(EMCC)) >/dev/null || \
	    { echo "Emscripten is missing: run 'make web-deps'." >&2; exit 1; }
	$(call remember,$(WEB_COMPILE) $(STAMPS))

$(WASM)/link: FORCE
	$(call remember,$(WEB_LINK) $(WEB_SOURCES))

$(WASM)/src/util/build.o: OWN_FLAGS = $(STAMPS)
$(WASM)/src/cli/main.o: OWN_FLAGS = -Dmain=program_main -Wno-missing-prototypes

$(WASM)/src/%.o: src/%.c $(WASM)/flags
	@mkdir -p $(@D)
	$(WEB_COMPILE) $(OWN_FLAGS) -MMD -MP -c -o $@ $<

# Asyncify slows and swells each function that might be on the stack during a wait, and it must
# assume that of any that calls through a pointer. These layers never wait, and must never be
# handed a callback that does.
NEVER_WAITS = $(filter $(foreach layer,engine format import solver lint generate world view, \
    $(WASM)/src/$(layer)/%),$(WEB_OBJECTS))
functions = llvm-nm --defined-only $(1) | awk '$$2 ~ /^[Tt]$$/ { print $$3 }' | sort -u

$(WASM)/never-waits: $(WEB_OBJECTS)
	@$(call functions,$(filter-out $(NEVER_WAITS),$^)) >$(WASM)/may-wait
	@$(call functions,$(NEVER_WAITS)) | comm -23 - $(WASM)/may-wait >$@

# Many of those have been inlined by then, and each would earn a warning.
$(WASM)/isyou.js: $(WEB_OBJECTS) $(WASM)/never-waits src/web/host.js $(WASM)/link
	NODE_PATH=/usr/share/nodejs $(WEB_LINK) -sASYNCIFY_REMOVE=@$(WASM)/never-waits \
	    -o $@ $(WEB_OBJECTS) 2>$(WASM)/link.log; \
	    status=$$?; grep -v 'non-existing function name' $(WASM)/link.log >&2; exit $$status

$(SITE)/isyou.wasm: $(WASM)/isyou.js
	install -D -m 644 $(WASM)/isyou.wasm $@

$(SITE)/isyou.js: $(wildcard src/web/page/*.ts) $(WASM)/isyou.js $(MODULES)/.installed
	$(WITH_NODE) $(MODULES)/.bin/esbuild src/web/page/main.ts --bundle --minify --target=es2022 \
	    --alias:isyou-wasm=./$(WASM)/isyou.js --log-level=warning --outfile=$@

$(PAGE_FILES:%=$(SITE)/%): $(SITE)/%: src/web/page/%
	install -D -m 644 $< $@

$(SITE)/levels.json: FORCE | $(WASM)/flags
	@mkdir -p $(@D) && src/web/pack-levels levels >$@

$(SITE)/licences.txt: COPYING $(MODULES)/.installed
	@mkdir -p $(@D)
	{ cat COPYING; printf '\n\npako\n\n'; cat $(MODULES)/pako/LICENSE; \
	    printf '\n\nEmscripten and musl\n\n%s\n' 'Copyright their authors; under the MIT licence above.'; } >$@

-include $(wildcard $(WASM)/src/*/*.d $(WASM)/src/*/*/*.d)
