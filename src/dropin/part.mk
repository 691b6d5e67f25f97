# libweft-render takes the place of SDL2's render calls. It is only ever a shared library, for Linux,
# and holds its own copy of the core, so that it can be preloaded from any folder.
DROPIN_BACKEND_SOURCES := $(wildcard src/dropin/backend/*.c)
DROPIN_OBJECTS := $(call objects,$(wildcard src/dropin/*.c) $(DROPIN_BACKEND_SOURCES) $(SCREEN_SOURCES) \
    $(addprefix src/recording/,record.c inventory.c writer.c))
DROPIN := $(if $(call target_is,linux),$(if $(filter no,$(SHARED)),,$(BUILD)/$(call link_name,weft-render)))

all: $(DROPIN)

# The back end defines no SDL_ name, so the weft command can use it beside SDL's own renderers.
$(BUILD)/obj/cli.a: $(call objects,$(DROPIN_BACKEND_SOURCES) $(wildcard src/recording/*.c))

$(BUILD)/$(call link_name,weft-render): $(DROPIN_OBJECTS) $(BUILD)/libweft.a src/dropin/exports.map
	@$(LINK) -shared -Wl,-soname,$(call load_name,weft-render) -Wl,-Bsymbolic \
	    -Wl,--version-script=src/dropin/exports.map $(filter-out %.map,$^) $(CORE_LIBS) $(PLUGIN_LIBS) -o $@
	@ln -sf $(@F) $(BUILD)/$(call load_name,weft-render)

# `weft run` is of no use without it.
$(BUILD)/weft: | $(DROPIN)

# Where an installed weft finds it, from its own folder. The header is rewritten only if that changes.
.PHONY: dropin-path
$(BUILD)/gen/dropin_path.h: dropin-path
	@mkdir -p $(@D)
	@printf '#define DROPIN_NAME "%s"\n#define DROPIN_FOLDER "%s"\n' '$(call load_name,weft-render)' \
	    "$(if $(DROPIN),$$(realpath -m --relative-to="$(BINDIR)" "$(LIBDIR)"))" > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@
$(BUILD)/obj/src/cli/launch.o: $(BUILD)/gen/dropin_path.h

# The tests hold the drop-in itself, ahead of SDL.
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/dropin/test_*.c)): $(DROPIN_OBJECTS) $(BUILD)/obj/tests/dropin/pair.o
test-programs: $(if $(filter tests/dropin/test_compat.sh,$(TEST_SCRIPTS)),$(BUILD)/tests/dropin/test_windows)
