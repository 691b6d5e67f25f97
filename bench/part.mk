# Peers are linked into the weft command where they are installed, and never into the libraries.
# `make PEERS=` builds without any; SDL2 is always there. Blend2D has no pkg-config file: it is
# found on the compiler's own paths, or under BLEND2D_PREFIX.

BLEND2D_FLAGS := $(if $(BLEND2D_PREFIX),-isystem $(BLEND2D_PREFIX)/include)
BLEND2D_LIBS := $(foreach folder,$(wildcard $(addsuffix /lib*,$(BLEND2D_PREFIX))),-L$(folder) -Wl,-rpath,$(folder)) -lblend2d

have_package = $(shell $(PKG_CONFIG) --exists $1 && echo $2)
have_blend2d = $(shell echo 'int main(void) { return (int)bl_runtime_init(); }' | \
    $(CC) $(CPPFLAGS) $(BLEND2D_FLAGS) -include blend2d/blend2d.h -x c - $(LDFLAGS) $(BLEND2D_LIBS) \
    -o /dev/null 2>/dev/null && echo blend2d)

ifeq ($(origin PEERS),undefined)
PEERS := $(call have_package,pixman-1,pixman) $(call have_package,cairo-ft,cairo) $(have_blend2d)
endif

ifneq ($(filter pixman,$(PEERS)),)
DEFINES += -DBENCH_PIXMAN
CLI_LIBS += $(call package_libs,pixman-1)
endif
ifneq ($(filter cairo,$(PEERS)),)
DEFINES += -DBENCH_CAIRO
CLI_LIBS += $(call package_libs,cairo-ft)
endif
ifneq ($(filter blend2d,$(PEERS)),)
DEFINES += -DBENCH_BLEND2D $(BLEND2D_FLAGS)
CLI_LIBS += $(BLEND2D_LIBS)
endif

# The adapters are compiled again when a peer comes or goes.
PEERS_STAMP := $(BUILD)/gen/peers$(subst $() ,,$(addprefix -,$(PEERS)))
$(call objects,$(wildcard bench/renderers/*.c)): $(PEERS_STAMP)
$(PEERS_STAMP):
	@mkdir -p $(@D)
	@rm -f $(@D)/peers*
	@touch $@

all: $(BUILD)/example-plugin.so
$(BUILD)/example-plugin.so: $(call objects,$(wildcard examples/plugin/*.c))
	@$(LINK) -shared $^ -o $@

TEST_PLUGINS := $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/cli/plugins/*.c))
test-programs: $(TEST_PLUGINS)
$(TEST_PLUGINS): $(BUILD)/%.so: $(BUILD)/obj/%.o
	@mkdir -p $(@D)
	@$(LINK) -shared $^ -o $@
