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

# The examples of docs/hosts.md each need something that the rest of Weft does not.
.PHONY: sdl3-example imgui-example browser-example

# SDL3_PREFIX names an SDL3 that pkg-config does not find by itself.
sdl3_config = $(shell $(if $(SDL3_PREFIX),PKG_CONFIG_PATH=$(SDL3_PREFIX)/lib/pkgconfig) $(PKG_CONFIG) $1 sdl3 2>/dev/null)
SDL3_LIBS = $(or $(call sdl3_config,--libs),$(error pkg-config finds no sdl3; set SDL3_PREFIX))
SDL3_SOURCES := examples/sdl3/main.c tests/hosts/sdl3.c
$(call objects,$(SDL3_SOURCES)) $(SDL3_SOURCES:%=$(BUILD)/lint/%): \
    INCLUDES := -Iinclude -I. $(patsubst -I%,-isystem %,$(call sdl3_config,--cflags))
UNLINTED += $(if $(call sdl3_config,--modversion),,$(SDL3_SOURCES))

sdl3-example: $(BUILD)/examples/sdl3 ## build the SDL3 example
$(BUILD)/examples/sdl3: $(BUILD)/obj/examples/sdl3/main.o $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(SDL3_LIBS) $(CORE_LIBS) -o $@

IMGUI_FLAGS = -std=c++11 -Wall -Wextra -Wconversion -Wshadow -Iinclude $(call package_flags,imgui sdl2)
IMGUI_FILES := examples/imgui/main.cpp examples/imgui/imgui_weft.hpp
UNLINTED += $(if $(call package_libs,imgui),,$(IMGUI_FILES))

imgui-example: $(BUILD)/examples/imgui ## build the Dear ImGui example
$(BUILD)/examples/imgui: $(IMGUI_FILES) $(BUILD)/libweft-sdl2.a $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(PKG_CONFIG) --print-errors --exists imgui
	@$(CXX) $(IMGUI_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(filter-out %.hpp,$^) $(call package_libs,imgui) \
	    $(SDL_LIBS) $(PLUGIN_LIBS) $(CORE_LIBS) -o $@

$(BUILD)/lint/examples/imgui/main.cpp: $(IMGUI_FILES) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(IMGUI_FLAGS) > $@ 2>&1 || { cat $@; false; }

browser-example: ## build the WebAssembly page into build/browser, with clang
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/browser CC="clang --target=wasm32-wasi -msimd128" AR=llvm-ar \
	    $(BUILD)/browser/scene.wasm
	@cp examples/browser/index.html $(BUILD)/browser

# A reactor has no main, and stays alive between calls.
$(BUILD)/scene.wasm: $(BUILD)/obj/examples/browser/scene.o $(BUILD)/libweft.a
	@$(LINK) -mexec-model=reactor -Wl,--strip-all,-z,stack-size=1048576,--export=scene_draw,--export=weft_error $^ -o $@
