# libisyou: the program's own sources, compiled again to be position-independent. See isyou(3).

LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
OBJCOPY ?= objcopy

# Goes up only if a program linked with an earlier release would break.
ABI = 1

LIB = $(BUILD)/lib
LIB_LIBRARIES = $(filter inih:% zlib:% jansson:%,$(LIBRARIES))
LIB_FOLDERS = engine util format import solver generate
lib_objects = $(patsubst %.c,$(LIB)/%.o,$(filter $(1:%=src/%/%),$(SOURCES)))

ifeq ($(SYSTEM),Darwin)
SHARED_FLAGS = -Wl,-install_name,'$(LIBDIR)/libisyou.so.$(ABI)'
LOCALIZE = true # its linker has done that
else
SHARED_FLAGS = -Wl,-soname,libisyou.so.$(ABI)
LOCALIZE = $(OBJCOPY) --localize-hidden
endif

.PHONY: library install-library uninstall-library

library: $(LIB)/libisyou.so $(LIB)/libisyou.a

$(LIB)/src/util/build.o: $(BUILD)/stamps
$(LIB)/src/util/build.o: OWN_FLAGS = $(STAMPS)

$(LIB)/src/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) $(OWN_FLAGS) -fPIC -fvisibility=hidden -MMD -MP -c -o $@ $<

$(LIB)/inner.a: $(call lib_objects,$(LIB_FOLDERS)) $(BUILD)/sources
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

# One object, with only what the interface calls, and no global name but the interface's.
$(LIB)/isyou.o: $(call lib_objects,lib) $(LIB)/inner.a
	$(LD) -r -o $@ $^
	$(LOCALIZE) $@

$(LIB)/libisyou.a: $(LIB)/isyou.o
	@rm -f $@
	@$(AR) qcs $@ $<

$(LIB)/libisyou.so: $(LIB)/isyou.o
	$(LINK) -shared $(SHARED_FLAGS) -o $@ $< $(call pkg,--libs,$(LIB_LIBRARIES)) -lm $(LDLIBS)

install-library: library
	umask 022 && mkdir -p '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(INCLUDEDIR)'
	install -m 644 src/lib/isyou.h '$(DESTDIR)$(INCLUDEDIR)'
	install -m 644 $(LIB)/libisyou.a '$(DESTDIR)$(LIBDIR)'
	install -m 755 $(LIB)/libisyou.so '$(DESTDIR)$(LIBDIR)/libisyou.so.$(ABI)'
	ln -sf libisyou.so.$(ABI) '$(DESTDIR)$(LIBDIR)/libisyou.so'
	umask 022 && printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: isyou' \
	    'Description: The engine, generator and solver of the puzzle game isyou' \
	    'Version: $(VERSION)' 'Requires.private: $(call modules,$(LIB_LIBRARIES))' \
	    'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lisyou' 'Libs.private: -lm' \
	    >'$(DESTDIR)$(LIBDIR)/pkgconfig/isyou.pc'

uninstall-library:
	rm -f '$(DESTDIR)$(INCLUDEDIR)/isyou.h' \
	    $(foreach file,libisyou.a libisyou.so libisyou.so.$(ABI) pkgconfig/isyou.pc,'$(DESTDIR)$(LIBDIR)/$(file)')

-include $(wildcard $(LIB)/src/*/*.d $(LIB)/src/*/*/*.d)
