# libweft-shaping is built where HarfBuzz and FriBidi are installed. SHAPING=no leaves it out.
SHAPING ?= $(shell $(PKG_CONFIG) --exists harfbuzz 'fribidi >= 1.0' 2>/dev/null && echo yes)
WITH_SHAPING := $(filter yes,$(SHAPING))
SHAPING_HEADERS := include/weft/shaping.h

ifeq ($(WITH_SHAPING),)
override SKIP += tests/shaping/
else
SHAPING_OBJECTS := $(call objects,$(wildcard src/shaping/*.c))
SHAPING_ARCHIVE := $(BUILD)/libweft-shaping.a
SHAPING_LIBS := $(call package_libs,harfbuzz fribidi)
LIBS_weft-shaping = $(SHAPING_LIBS)

DEFINES += -DWITH_SHAPING
INCLUDES += $(call package_flags,harfbuzz fribidi)
LIBRARIES += weft-shaping
ARCHIVES := $(SHAPING_ARCHIVE) $(ARCHIVES)
CLI_LIBS += $(SHAPING_LIBS)

$(SHAPING_ARCHIVE): $(SHAPING_OBJECTS)
$(BUILD)/$(call link_name,weft-shaping): $(SHAPING_OBJECTS) $(BUILD)/$(call link_name,weft)

# The test that compares with hb-shape prints Weft's glyphs with this.
test-programs: $(BUILD)/tests/shaping/print_glyphs
$(BUILD)/tests/shaping/print_glyphs: $(BUILD)/obj/tests/shaping/print_glyphs.o $(SHAPING_ARCHIVE) $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(SHAPING_LIBS) $(CORE_LIBS) -o $@
endif
