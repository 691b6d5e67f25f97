EXAMPLE_SOURCES := $(wildcard examples/*.c examples/gallery/*.c)
ifneq ($(shell uname -s),Linux)
EXAMPLE_SOURCES := $(filter-out examples/framebuffer.c,$(EXAMPLE_SOURCES))
endif
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(EXAMPLE_SOURCES))

.PHONY: examples
examples: $(EXAMPLES) ## build the examples

$(BUILD)/examples/%: $(BUILD)/obj/examples/%.o $(BUILD)/libweft-sdl2.a $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(SDL_LIBS) $(CORE_LIBS) -o $@

$(BUILD)/examples/gallery/%: $(BUILD)/obj/examples/gallery/%.o $(ARCHIVES)
	@mkdir -p $(@D)
	@$(LINK) $^ $(IMPORT_LIBS) $(SDL_LIBS) $(CORE_LIBS) -o $@

$(BUILD)/examples/framebuffer: $(BUILD)/obj/examples/framebuffer.o $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(CORE_LIBS) -o $@
