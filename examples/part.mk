EXAMPLE_SOURCES := $(wildcard examples/*.c)
ifneq ($(shell uname -s),Linux)
EXAMPLE_SOURCES := $(filter-out examples/framebuffer.c,$(EXAMPLE_SOURCES))
endif
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(EXAMPLE_SOURCES)) $(BUILD)/examples/gallery

.PHONY: examples gallery
examples: $(EXAMPLES) ## build the examples

$(BUILD)/examples/%: $(BUILD)/obj/examples/%.o $(BUILD)/libweft-sdl2.a $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(SDL_LIBS) $(CORE_LIBS) -o $@

$(BUILD)/examples/gallery: $(call objects,$(wildcard examples/gallery/*.c)) $(SHAPING_ARCHIVE) $(BUILD)/libweft-import.a $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(SHAPING_LIBS) $(IMPORT_LIBS) $(CORE_LIBS) -o $@

gallery: $(BUILD)/examples/gallery ## draw the gallery's pictures in docs/ again
	@mkdir -p $(BUILD)/gallery docs/pictures/gallery
	$< $(BUILD)/gallery
	mogrify -path docs/pictures/gallery -strip -quality 90 $(BUILD)/gallery/*.png

$(BUILD)/examples/framebuffer: $(BUILD)/obj/examples/framebuffer.o $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(CORE_LIBS) -o $@
