PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man

.PHONY: install install-core uninstall dist

SDL_HEADERS := include/weft/sdl.h include/weft/app.h
IMPORT_HEADERS := $(wildcard include/weft/import*.h)
CORE_HEADERS := $(filter-out $(SDL_HEADERS) $(IMPORT_HEADERS) $(SHAPING_HEADERS),$(wildcard include/weft/*.h))

# A folder as a .pc file names it: from ${prefix} if it lies there, so that the tree can be moved.
from_prefix = $(subst ^,,$(subst ^$(PREFIX)/,$${prefix}/,^$1))

# copy_into(FOLDER, MODE, FILES), and fill_in(FOLDER, NAME) from packaging/NAME.in
copy_into = mkdir -p "$(DESTDIR)$1" && install -m $2 $3 "$(DESTDIR)$1"
fill_in = mkdir -p "$(DESTDIR)$1" && sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' \
    -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' -e 's|@MAJOR@|$(MAJOR)|' \
    -e 's|@PC_LIBDIR@|$(call from_prefix,$(LIBDIR))|' -e 's|@PC_INCLUDEDIR@|$(call from_prefix,$(INCLUDEDIR))|' \
    -e 's|@PLUGIN_LIBS@|$(PLUGIN_LIBS)|' -e 's|@CORE_LIBS@|$(strip $(CORE_LIBS))|' \
    packaging/$2.in > "$(DESTDIR)$1/$2" && chmod 644 "$(DESTDIR)$1/$2"

define install_library
$(call copy_into,$(LIBDIR),644,$(BUILD)/lib$1.a)
$(call install_shared,$1)
endef

define install_shared
$(call fill_in,$(LIBDIR)/pkgconfig,$1.pc)
$(if $(filter no,$(SHARED)),,install -m 755 $(BUILD)/$(call link_name,$1) "$(DESTDIR)$(LIBDIR)/$(call load_name,$1)")
$(if $(filter no,$(SHARED)),,ln -sf $(call load_name,$1) "$(DESTDIR)$(LIBDIR)/$(call link_name,$1)")
endef

install-core: $(call library_files,weft) ## install only libweft
	@$(call copy_into,$(INCLUDEDIR)/weft,644,$(CORE_HEADERS))
	@$(call copy_into,$(INCLUDEDIR)/weft/sdl3,644,$(wildcard include/weft/sdl3/*.h))
	@$(call install_library,weft)
	@$(call fill_in,$(LIBDIR)/cmake/Weft,WeftConfig.cmake)
	@$(call fill_in,$(LIBDIR)/cmake/Weft,WeftConfigVersion.cmake)
	@echo "installed libweft in $(DESTDIR)$(LIBDIR)"

install: all install-core ## install everything under PREFIX (/usr/local) and DESTDIR
	@$(call copy_into,$(INCLUDEDIR)/weft,644,$(SDL_HEADERS) $(IMPORT_HEADERS))
	@$(call install_library,weft-sdl2)
	@$(call install_library,weft-import)
	@$(if $(WITH_SHAPING),$(call copy_into,$(INCLUDEDIR)/weft,644,$(SHAPING_HEADERS)))
	@$(if $(WITH_SHAPING),$(call install_library,weft-shaping))
	@$(if $(DROPIN),$(call install_shared,weft-render))
	@$(call copy_into,$(BINDIR),755,$(BUILD)/weft)
	@$(call fill_in,$(MANDIR)/man1,weft.1)
	@echo "installed the other libraries, and weft in $(DESTDIR)$(BINDIR)"

INSTALLED_LIBRARY_FILES = $(foreach name,$(sort $(LIBRARIES) weft-shaping weft-render),lib$(name).a $(call link_name,$(name)) \
    $(call load_name,$(name)) pkgconfig/$(name).pc) \
    cmake/Weft/WeftConfig.cmake cmake/Weft/WeftConfigVersion.cmake

uninstall: ## remove what install put there
	@rm -f "$(DESTDIR)$(BINDIR)/weft" "$(DESTDIR)$(MANDIR)/man1/weft.1" \
	    $(foreach file,$(INSTALLED_LIBRARY_FILES),"$(DESTDIR)$(LIBDIR)/$(file)") \
	    $(foreach file,$(wildcard include/weft/*.h include/weft/*/*.h),"$(DESTDIR)$(INCLUDEDIR)/$(file:include/%=%)")
	@rmdir "$(DESTDIR)$(INCLUDEDIR)/weft/sdl3" "$(DESTDIR)$(INCLUDEDIR)/weft" "$(DESTDIR)$(LIBDIR)/cmake/Weft" 2>/dev/null || true

dist: ## pack the last commit as build/weft-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=weft-$(VERSION)/ -o $(BUILD)/weft-$(VERSION).tar.gz HEAD
