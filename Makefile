# Run `make help` for the targets.

VERSION = 1.0.0

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

# Each configuration builds in a folder of its own.
CONFIG ?= release
BUILD = build/$(CONFIG)
PROGRAM = $(if $(filter release,$(CONFIG)),isyou,$(BUILD)/isyou)

SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
FLAGS_sanitize = -O1 $(SANITIZERS)
FLAGS_coverage = -O0 --coverage

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
           -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wpointer-arith

# Each library as MODULE:PACKAGE, for pkg-config and for Debian.
LIBRARIES = ncursesw:libncurses-dev termkey:libtermkey-dev inih:libinih-dev zlib:zlib1g-dev \
            jansson:libjansson-dev
TEST_LIBRARIES = cmocka:libcmocka-dev vterm:libvterm-dev
modules = $(foreach library,$(1),$(firstword $(subst :, ,$(library))))
pkg = $(shell $(PKG_CONFIG) $(1) $(call modules,$(2)) 2>/dev/null)

# ncurses asks for an older POSIX than we use.
LIBRARY_FLAGS := $(filter-out -D_XOPEN_SOURCE% -D_DEFAULT_SOURCE,$(call pkg,--cflags,$(LIBRARIES)))
LIBS := $(call pkg,--libs,$(LIBRARIES)) -lm
TEST_FLAGS = -Itests $(call pkg,--cflags,$(TEST_LIBRARIES))
TEST_LIBS = $(call pkg,--libs,$(TEST_LIBRARIES)) -lutil

SOURCE_FLAGS = -std=c11 -Isrc -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE $(LIBRARY_FLAGS) $(CPPFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CFLAGS) $(FLAGS_$(CONFIG))
LINK = $(CC) $(CFLAGS) $(FLAGS_$(CONFIG)) $(LDFLAGS)
STAMPS = -DISYOU_VERSION='"$(VERSION)"' -DISYOU_DATADIR='"$(DATADIR)"'

chosen = $(if $(ONLY),$(foreach path,$(1),$(if $(findstring $(ONLY),$(path)),$(path))),$(1))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
ARCHIVE = $(BUILD)/libisyou.a
SUPPORT = $(BUILD)/libsupport.a
C_TESTS = $(patsubst %.c,$(BUILD)/%,$(call chosen,$(wildcard tests/*/*_test.c)))
SCENE_RUNNER = $(BUILD)/tests/scenes/run
SCENES = $(call chosen,$(wildcard tests/scenes/*.scene))
SCRIPT_TESTS = $(call chosen,$(wildcard tests/cli/*_test.py tests/cli/*_test.sh))

.PHONY: all play clean test scenes sanitize libraries test-libraries FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAM)

play: $(PROGRAM)
	./$(PROGRAM)

clean:
	rm -rf build isyou

# Building

require = @for library in $(1); do $(PKG_CONFIG) --exists $${library%:*} || { missing=1; \
    echo "The library $${library%:*} is missing: run 'make deps', or install" \
         "$${library\#*:} and pkg-config." >&2; }; done; test -z "$$missing"

libraries:
	$(call require,$(LIBRARIES))

test-libraries:
	$(call require,$(TEST_LIBRARIES))

# A file that changes only when the text does, so that a new setting rebuilds what it affects.
remember = @mkdir -p $(@D); text='$(subst ','\'',$(1))'; \
    test "$$(cat $@ 2>/dev/null)" = "$$text" || printf '%s\n' "$$text" >$@

$(BUILD)/flags: FORCE
	$(call remember,$(COMPILE) $(LDFLAGS))

$(BUILD)/stamps: FORCE
	$(call remember,$(STAMPS))

$(BUILD)/sources: FORCE
	$(call remember,$(SOURCES))

$(BUILD)/src/util/build.o: $(BUILD)/stamps
$(BUILD)/src/util/build.o: OWN_FLAGS = $(STAMPS)

$(BUILD)/src/%.o: src/%.c $(BUILD)/flags | libraries
	@mkdir -p $(@D)
	$(COMPILE) $(OWN_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/tests/%.o: tests/%.c $(BUILD)/flags | test-libraries
	@mkdir -p $(@D)
	$(COMPILE) $(TEST_FLAGS) -MMD -MP -c -o $@ $<

$(ARCHIVE): $(call objects,$(filter-out src/cli/main.c,$(SOURCES))) $(BUILD)/sources
$(SUPPORT): $(call objects,$(wildcard tests/support/*.c))
$(ARCHIVE) $(SUPPORT):
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(PROGRAM): $(BUILD)/src/cli/main.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

$(BUILD)/tests/%: $(BUILD)/tests/%.o $(SUPPORT) $(ARCHIVE)
	$(LINK) -o $@ $^ $(TEST_LIBS) $(LIBS) $(LDLIBS)

$(SCENE_RUNNER): $(BUILD)/tests/scenes/run.o $(BUILD)/tests/scenes/grid.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(LIBS) $(LDLIBS)

# Testing

test: $(PROGRAM) $(SCENE_RUNNER) $(C_TESTS)
	@tests/run $(BUILD) $(PROGRAM) $(C_TESTS) $(SCRIPT_TESTS) $(SCENES)

scenes: $(SCENE_RUNNER)
	@$(SCENE_RUNNER) $(if $(SHOW),--show) $(if $(NAMED),--only '$(NAMED)') $(SCENES)

sanitize:
	$(MAKE) CONFIG=sanitize test

-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)

# Until the word ruleset exists, only kitchen levels can be played.
LIBS += $(if $(wildcard src/engine/words/*.c),,-Xlinker --defsym=WORD_RULES=KITCHEN_RULES)
