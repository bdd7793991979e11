# Run `make help` for the targets.

VERSION = 1.0.0

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
ZSHDIR ?= $(DATADIR)/zsh/site-functions

PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

# Each configuration builds in a folder of its own.
CONFIG ?= release
BUILD = build/$(CONFIG)
PROGRAM = $(if $(filter release,$(CONFIG)),isyou,$(BUILD)/isyou)

SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
FLAGS_sanitize = -O1 -DENGINE_CHECKS $(SANITIZERS)
FLAGS_coverage = -O0 --coverage
FLAGS_fuzz = -O1 -DENGINE_CHECKS $(SANITIZERS) -fsanitize=fuzzer-no-link
FLAGS_gcc = -Werror
FLAGS_clang = -O0 -DENGINE_CHECKS -Werror
FLAGS_analyzer = -O0 -Werror -fanalyzer

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
           -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wpointer-arith

# Each library as MODULE:PACKAGE, for pkg-config and for Debian.
LIBRARIES = ncursesw:libncurses-dev termkey:libtermkey-dev inih:libinih-dev zlib:zlib1g-dev \
            jansson:libjansson-dev
TEST_LIBRARIES = cmocka:libcmocka-dev vterm:libvterm-dev
modules = $(foreach library,$(1),$(firstword $(subst :, ,$(library))))
packages = $(foreach library,$(1),$(lastword $(subst :, ,$(library))))
pkg = $(shell $(PKG_CONFIG) $(1) $(call modules,$(2)) 2>/dev/null)

# These are worked out when they are used, so that `make deps play` sees what `deps` installed.
# ncurses asks for an older POSIX than we use.
LIBRARY_FLAGS = $(filter-out -D_XOPEN_SOURCE% -D_POSIX_C_SOURCE% -D_DEFAULT_SOURCE,$(call pkg,--cflags,$(LIBRARIES)))
LIBS = $(call pkg,--libs,$(LIBRARIES)) -lm
TEST_FLAGS = -Itests $(call pkg,--cflags,$(TEST_LIBRARIES))
TEST_LIBS = $(call pkg,--libs,$(TEST_LIBRARIES)) -lutil -pthread

PACKAGES = gcc make libc6-dev pkg-config ncurses-term python3 \
           $(call packages,$(LIBRARIES) $(TEST_LIBRARIES))
# Nobody wants an SSH server just for playing, so the tests that use these skip without them.
DEVELOPER_PACKAGES = openssh-server openssh-client websockify websocketd zsh fish parallel \
                     clang clang-format clang-tidy libclang-rt-dev llvm mandoc shellcheck \
                     dpkg-dev lintian git valgrind

# Linux's C libraries hide POSIX and BSD functions unless asked. On the BSDs and macOS, asking for
# POSIX is what hides the rest.
SYSTEM := $(shell uname -s)
FEATURES = $(if $(filter Linux,$(SYSTEM)),-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE,-DNCURSES_WIDECHAR=1)
SOURCE_FLAGS = -std=c11 -Isrc $(FEATURES) $(LIBRARY_FLAGS) $(CPPFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CFLAGS) $(FLAGS_$(CONFIG))
LINK = $(CC) $(CFLAGS) $(FLAGS_$(CONFIG)) $(LDFLAGS)
STAMPS = -DISYOU_VERSION='"$(VERSION)"' -DISYOU_DATADIR='"$(DATADIR)"'

chosen = $(if $(ONLY),$(foreach path,$(1),$(if $(findstring $(ONLY),$(path)),$(path))),$(1))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
SOURCES := $(filter-out src/web/%,$(sort $(wildcard src/*/*.c src/*/*/*.c)))
ARCHIVE = $(BUILD)/libprogram.a
SUPPORT = $(BUILD)/libsupport.a
# A release's C tests link a second build of the engine, with its assertions on.
CHECKED = $(if $(filter release,$(CONFIG)),$(BUILD)/libchecked.a)
C_TESTS = $(patsubst %.c,$(BUILD)/%,$(call chosen,$(wildcard tests/*/*_test.c)))
SCENE_RUNNER = $(BUILD)/tests/scenes/run
SCENES = $(call chosen,$(wildcard tests/scenes/*.scene))
SCRIPT_TESTS = $(call chosen,$(wildcard tests/cli/*_test.py tests/cli/*_test.sh))
FUZZERS = $(patsubst %.c,$(BUILD)/%,$(call chosen,$(wildcard tests/fuzz/*.c)))
ALL_SOURCES = $(SOURCES) $(wildcard tests/*/*.c)
ALL_HEADERS = $(wildcard src/*/*.h src/*/*/*.h tests/*/*.h)

.PHONY: all play clean help deps developer-deps libraries test-libraries test scenes sanitize \
        coverage fuzz fuzzers lint format check-format tidy syntax warnings analyze objects all-objects \
        install install-program uninstall dist deb distcheck FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAM)

play: $(PROGRAM)
	./$(PROGRAM)

clean:
	rm -rf build isyou

help:
	@printf '%-15s %s\n' \
	    make 'build ./isyou' play 'build it and play' deps "install Debian's packages" \
	    test 'run the tests (see tests/README)' sanitize 'the same under ASan and UBSan' \
	    coverage 'the same, counting lines' bench 'measure speed' fuzz 'run libFuzzer' \
	    web 'build the web page in build/web, after web-deps' web-play 'serve it' \
	    web-test 'test it in Chromium, after web-test-deps' web-lint 'check its source' \
	    audit 'compare the solutions of the levels with the solver' \
	    lint 'check style, warnings and the manual' format 'reformat the C' \
	    developer-deps 'install the tools for fuzz, lint, deb and the SSH tests too' \
	    library 'build libisyou (see isyou(3))' \
	    install 'both, into $$DESTDIR$$PREFIX' uninstall 'remove it again' dist 'make a tarball' \
	    deb 'make a Debian package' distcheck 'try all three' clean 'remove what was built'

# Dependencies

SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
INSTALLING = $(filter deps developer-deps,$(MAKECMDGOALS))

developer-deps: PACKAGES += $(DEVELOPER_PACKAGES)
deps developer-deps:
	@command -v apt-get >/dev/null || { echo "Install your system's own: $(PACKAGES)" >&2; exit 1; }
	@missing=$$(for package in $(PACKAGES); do \
	    dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || \
	    printf '%s ' $$package; done); \
	test -z "$$missing" || { $(SUDO) apt-get update; $(SUDO) env DEBIAN_FRONTEND=noninteractive \
	    apt-get install -y --no-install-recommends $$missing; }

require = @for library in $(1); do $(PKG_CONFIG) --exists $${library%:*} 2>/dev/null || { missing=1; \
    echo "The library $${library%:*} is missing: run 'make deps', or install" \
         "$${library\#*:} and pkg-config." >&2; }; done; test -z "$$missing"

libraries: | $(INSTALLING)
	$(call require,$(LIBRARIES))

test-libraries: | $(INSTALLING)
	$(call require,$(TEST_LIBRARIES))

# Building

# A file that changes only when the text does, so that a new setting rebuilds what it affects.
remember = @mkdir -p $(@D); text='$(subst ','\'',$(1))'; \
    test "$$(cat $@ 2>/dev/null)" = "$$text" || printf '%s\n' "$$text" >$@

$(BUILD)/flags: FORCE | libraries
	$(call remember,$(COMPILE) $(LDFLAGS))

$(BUILD)/stamps: FORCE
	$(call remember,$(STAMPS))

$(BUILD)/sources: FORCE
	$(call remember,$(SOURCES))

$(BUILD)/src/util/build.o: $(BUILD)/stamps
$(BUILD)/src/util/build.o: OWN_FLAGS = $(STAMPS)

# Tracing comparisons helps with parsers; it only slows the engine.
build/fuzz/src/engine/%.o: OWN_FLAGS = -fno-sanitize-coverage=trace-cmp

$(BUILD)/src/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) $(OWN_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/checked/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -O1 -DENGINE_CHECKS -MMD -MP -c -o $@ $<

$(BUILD)/tests/%.o: tests/%.c $(BUILD)/flags | test-libraries
	@mkdir -p $(@D)
	$(COMPILE) $(TEST_FLAGS) -MMD -MP -c -o $@ $<

$(ARCHIVE): $(call objects,$(filter-out src/cli/main.c,$(SOURCES))) $(BUILD)/sources
$(SUPPORT): $(call objects,$(wildcard tests/support/*.c))
$(CHECKED): $(patsubst src/%.c,$(BUILD)/checked/%.o,$(filter src/engine/%,$(SOURCES))) $(BUILD)/sources
$(ARCHIVE) $(SUPPORT) $(CHECKED):
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

# The program looks for its levels beside itself.
$(BUILD)/levels:
	@mkdir -p $(@D) && ln -sfn ../../levels $@

$(PROGRAM): $(BUILD)/src/cli/main.o $(ARCHIVE) | $(BUILD)/levels
	$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

$(BUILD)/tests/%: $(BUILD)/tests/%.o $(SUPPORT) $(CHECKED) $(ARCHIVE)
	$(LINK) $(if $(filter fuzz,$(CONFIG)),-fsanitize=fuzzer) -o $@ $^ $(TEST_LIBS) $(LIBS) $(LDLIBS)

$(BUILD)/tests/unit/allocation_test: TEST_LIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

# Testing

test: $(PROGRAM) $(SCENE_RUNNER) $(C_TESTS) $(FUZZERS) \
      $(if $(filter release:tests/cli/library_test.py,$(SCRIPT_TESTS:%=$(CONFIG):%)),library)
	@tests/run $(BUILD) $(PROGRAM) $(C_TESTS) $(FUZZERS) $(SCRIPT_TESTS) $(SCENES)

scenes: $(SCENE_RUNNER)
	@$(SCENE_RUNNER) $(if $(SHOW),--show) $(if $(NAMED),--only '$(NAMED)') $(SCENES)

sanitize:
	$(MAKE) CONFIG=sanitize test

coverage:
	rm -f $(wildcard build/coverage/src/*/*.gcda build/coverage/src/*/*/*.gcda)
	$(MAKE) CONFIG=coverage CC=gcc test
	@tests/coverage build/coverage

# Measuring

BENCHMARKS = bench-engine bench-limits bench-solver bench-screen bench-coop
FOLDER ?= levels
SOLVE_SECONDS ?= 10

.PHONY: bench $(BENCHMARKS) audit

# One at a time even under -j, or they would slow each other.
bench:
	@set -e; for target in $(BENCHMARKS); do $(MAKE) --no-print-directory $$target; done

bench-engine: $(PROGRAM)
	@tests/bench/engine $(if $(INSTRUCTIONS),--instructions) ./$(PROGRAM) $(FOLDER)

bench-limits: $(PROGRAM)
	@tests/bench/limits ./$(PROGRAM)

bench-solver: $(PROGRAM)
	@tests/bench/solver ./$(PROGRAM) --time $(SOLVE_SECONDS) $(if $(MATCH),--match '$(MATCH)') $(FOLDER)

bench-screen: $(PROGRAM)
	@tests/bench/screen --isyou ./$(PROGRAM) tests/screen/wide.ini tests/screen/packs/first/stroll.ini

bench-coop: $(PROGRAM) $(BUILD)/tests/bench/coop
	rm -rf $(BUILD)/state
	@XDG_STATE_HOME="$$PWD/$(BUILD)/state" $(BUILD)/tests/bench/coop ./$(PROGRAM) levels/us/group-photo.ini

audit: $(PROGRAM)
	@tests/bench/audit ./$(PROGRAM) --time $(SOLVE_SECONDS) $(FOLDER)

# Fuzzing

FUZZ_SECONDS ?= 60

fuzzers: $(FUZZERS)

fuzz:
	$(MAKE) CONFIG=fuzz CC=clang fuzzers
	@tests/fuzz/run $(FUZZ_SECONDS) $(FUZZERS:$(BUILD)/%=build/fuzz/%)

# Checking the source

lint: check-format warnings analyze tidy
	mandoc -T lint -W warning $(MANUALS)
	shellcheck $$(grep -rlE '^#!.*sh$$' .ci src/package tests) src/package/isyou.bash

format:
	clang-format -i $(ALL_SOURCES) $(ALL_HEADERS) $(wildcard src/web/*.c)

check-format:
	@clang-format --dry-run --Werror $(ALL_SOURCES) $(ALL_HEADERS) $(wildcard src/web/*.c)

objects: $(call objects,$(call chosen,$(SOURCES)))
all-objects: $(call objects,$(call chosen,$(ALL_SOURCES)))

syntax:
	$(COMPILE) $(STAMPS) -fsyntax-only $(call chosen,$(SOURCES))

warnings:
	$(MAKE) CONFIG=gcc CC=gcc all-objects
	$(MAKE) CONFIG=clang CC=clang all-objects

analyze:
	$(MAKE) CONFIG=analyzer CC=gcc objects

tidy: $(patsubst %.c,build/tidy/%.ok,$(call chosen,$(ALL_SOURCES)))

build/tidy/%.ok: %.c .clang-tidy $(ALL_HEADERS)
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) $(TEST_FLAGS) $(STAMPS) -fno-caret-diagnostics
	@mkdir -p $(@D) && touch $@

# Shipping

MANUALS = $(wildcard man/*.[1-9])
LEVELS = $(wildcard levels/*/*.ini levels/*/*/*.ini)

# Each file as SOURCE:DESTINATION.
INSTALLED = $(foreach level,$(LEVELS),$(level):"$$data"/isyou/$(level)) \
    $(foreach page,$(MANUALS),$(page):"$$man"/man$(subst .,,$(suffix $(page)))/$(notdir $(page))) \
    src/package/isyou.bash:"$$data"/bash-completion/completions/isyou \
    src/package/isyou.zsh:"$$zsh"/_isyou \
    src/package/isyou.fish:"$$data"/fish/vendor_completions.d/isyou.fish

# The paths may hold spaces, which make's lists cannot; so the shell fills them in.
EACH_INSTALLED = data='$(DESTDIR)$(DATADIR)' man='$(DESTDIR)$(MANDIR)' zsh='$(DESTDIR)$(ZSHDIR)'; \
    set -e; umask 022; for file in $(INSTALLED); do from=$${file%%:*} to=$${file\#*:};

install: install-program install-library

install-program: $(PROGRAM)
	umask 022 && mkdir -p '$(DESTDIR)$(BINDIR)'
	install -m 755 $(PROGRAM) '$(DESTDIR)$(BINDIR)/isyou'
	@$(EACH_INSTALLED) mkdir -p "$${to%/*}"; install -m 644 "$$from" "$$to"; done

uninstall: uninstall-library
	rm -f '$(DESTDIR)$(BINDIR)/isyou'
	@$(EACH_INSTALLED) rm -f "$$to"; done
	@test ! -d '$(DESTDIR)$(DATADIR)/isyou' || find '$(DESTDIR)$(DATADIR)/isyou' -type d -empty -delete

dist:
	@mkdir -p build
	tar -czf build/isyou-$(VERSION).tar.gz --transform 's,^,isyou-$(VERSION)/,S' --sort=name \
	    --owner=0 --group=0 --numeric-owner --exclude=__pycache__ --exclude=*.egg-info \
	    $(wildcard Makefile README COPYING src levels tests man .ci .github .clang-*)

deb:
	rm -rf build/deb/root
	$(MAKE) CONFIG=deb PREFIX=/usr BINDIR=/usr/games ZSHDIR=/usr/share/zsh/vendor-completions \
	    DESTDIR=build/deb/root install-program
	src/package/deb build/deb/root $(VERSION) build

distcheck:
	+tests/package/run $(VERSION)

include src/lib/lib.mk
include src/web/web.mk

-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
