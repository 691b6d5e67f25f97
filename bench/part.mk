# Peers are linked into the weft command where they are installed, and never into the libraries.
# `make PEERS=` builds without any; SDL2 is always there. libyuv and Blend2D have no pkg-config
# file: they are found on the compiler's own paths, and Blend2D also under BLEND2D_PREFIX.

BLEND2D_FLAGS := $(if $(BLEND2D_PREFIX),-isystem $(BLEND2D_PREFIX)/include)
BLEND2D_LIBS := $(foreach folder,$(wildcard $(addsuffix /lib*,$(BLEND2D_PREFIX))),-L$(folder) -Wl,-rpath,$(folder)) -lblend2d

have_package = $(shell $(PKG_CONFIG) --exists $1 && echo $2)

# Gives the name $1 if a program with the header $2 and the expression $3 links with the flags $4.
have_library = $(shell echo 'int main(void) { return (int)$3; }' | \
    $(CC) $(CPPFLAGS) -include $2 -x c - $(LDFLAGS) $4 -o /dev/null 2>/dev/null && echo $1)

ifeq ($(origin PEERS),undefined)
PEERS := $(call have_package,pixman-1,pixman) $(call have_package,cairo-ft,cairo) \
    $(call have_library,blend2d,blend2d/blend2d.h,bl_runtime_init(),$(BLEND2D_FLAGS) $(BLEND2D_LIBS)) \
    $(call have_library,libyuv,libyuv/cpu_id.h,InitCpuFlags(),-lyuv)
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
ifneq ($(filter libyuv,$(PEERS)),)
DEFINES += -DBENCH_LIBYUV
CLI_LIBS += -lyuv
endif

# The adapters are compiled again when a peer comes or goes.
PEERS_STAMP := $(BUILD)/gen/peers
$(call objects,$(wildcard bench/renderers/*.c)): $(PEERS_STAMP)
$(PEERS_STAMP):
	@mkdir -p $(@D)
	@echo '$(strip sdl2 $(PEERS))' > $@
ifneq ($(shell cat $(PEERS_STAMP) 2>/dev/null),$(strip sdl2 $(PEERS)))
.PHONY: $(PEERS_STAMP)
endif

all: $(BUILD)/example-plugin.so
$(BUILD)/example-plugin.so: $(call objects,$(wildcard examples/plugin/*.c))
	@$(LINK) -shared $^ -o $@

TEST_PLUGINS := $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/cli/plugins/*.c))
test-programs: $(TEST_PLUGINS)
$(TEST_PLUGINS): $(BUILD)/%.so: $(BUILD)/obj/%.o
	@mkdir -p $(@D)
	@$(LINK) -shared $^ -o $@
