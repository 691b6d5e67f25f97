# `make help` lists the targets. A folder's part.mk adds what only that folder needs.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# `make setup bench` must finish installing before it builds, also under -j.
ifneq ($(and $(filter setup,$(MAKECMDGOALS)),$(filter-out setup,$(MAKECMDGOALS))),)
.PHONY: $(MAKECMDGOALS)
$(filter-out setup,$(MAKECMDGOALS)): setup
	@$(MAKE) --no-print-directory $@
setup:
	@scripts/setup
.NOTPARALLEL:
else

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

# Dependencies' headers count as system headers, which keeps their warnings out of ours.
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags $1))
package_libs = $(shell $(PKG_CONFIG) --silence-errors --libs $1)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
INCLUDES := -Iinclude -I. -I$(BUILD)/gen \
    $(foreach package,stb sdl2 libcjson expat zlib libzstd check pixman-1 cairo,$(call package_flags,$(package)))
COMPILE = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) $(DEFINES) -fPIC -fvisibility=hidden -pthread \
    $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

CORE_SOURCES := $(wildcard blitters/*.c $(patsubst %,src/%/*.c,base image sprite raster text canvas tile present))
SDL_SOURCES := $(wildcard src/sdl/*.c)
IMPORT_SOURCES := $(wildcard src/import/*.c)
CLI_SOURCES := $(wildcard src/cli/*.c src/cli/*/*.c bench/*.c bench/*/*.c)

CORE_LIBS := -lm -pthread
SDL_LIBS := $(call package_libs,sdl2)
IMPORT_LIBS := $(call package_libs,libcjson expat zlib libzstd)
CLI_LIBS :=

ARCHIVES := $(BUILD)/libweft-import.a $(BUILD)/libweft-sdl2.a $(BUILD)/libweft.a
ALL_LIBS = $(CLI_LIBS) $(IMPORT_LIBS) $(SDL_LIBS) $(CORE_LIBS)

include $(wildcard */part.mk)

.PHONY: all help setup bench test format lint clean

all: $(BUILD)/weft $(ARCHIVES) $(BUILD)/libweft.so ## build the libraries and the weft command

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile */part.mk | expand -t 12

setup: ## install the system packages that are missing
	@scripts/setup

bench: $(BUILD)/weft ## run the benchmark
	$(BUILD)/weft bench

clean: ## remove everything built
	rm -rf $(BUILD)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/libweft.a: $(call objects,$(CORE_SOURCES))
$(BUILD)/libweft-sdl2.a: $(call objects,$(SDL_SOURCES))
$(BUILD)/libweft-import.a: $(call objects,$(IMPORT_SOURCES))
$(BUILD)/obj/cli.a: $(call objects,$(filter-out src/cli/main.c,$(CLI_SOURCES)))
$(BUILD)/obj/support.a: $(call objects,$(wildcard tests/support/*.c))
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/libweft.so: $(call objects,$(CORE_SOURCES))
	@$(LINK) -shared $^ $(CORE_LIBS) -o $@

COMMANDS := $(patsubst src/cli/command_%.c,%,$(sort $(wildcard src/cli/command_*.c)))
$(BUILD)/obj/src/cli/main.o: $(BUILD)/gen/commands.inc
$(BUILD)/gen/commands.inc: src/cli
	@mkdir -p $(@D)
	@for name in $(COMMANDS); do echo "COMMAND($$name)"; done > $@

$(BUILD)/weft: $(BUILD)/obj/src/cli/main.o $(BUILD)/obj/cli.a $(ARCHIVES)
	@$(LINK) $^ $(ALL_LIBS) -o $@

# Each tests/AREA/test_NAME.c is a program, and each tests/AREA/test_NAME.sh a script that is given
# the build folder. ONLY=word runs those with the word in their path.
chosen = $(foreach file,$(sort $(wildcard $1)),$(if $(findstring $(ONLY)@,@)$(findstring $(ONLY),$(file)),$(file)))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call chosen,tests/*/test_*.c))
TEST_SCRIPTS := $(call chosen,tests/*/test_*.sh)

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/obj/support.a $(BUILD)/obj/cli.a $(ARCHIVES)
	@mkdir -p $(@D)
	@$(LINK) $^ $(call package_libs,check pixman-1) $(ALL_LIBS) -o $@

test: $(TEST_PROGRAMS) $(if $(TEST_SCRIPTS),all) ## run the tests; ONLY=word picks some
	@scripts/run-tests $(BUILD) $(TEST_PROGRAMS) $(TEST_SCRIPTS)

FILES ?= $(shell find include blitters src bench tests examples assets -name '*.[ch]' 2>/dev/null)

format: ## format the code
	@clang-format -i $(FILES)

lint: $(patsubst %,$(BUILD)/lint/%,$(filter %.c,$(FILES))) ## run clang-format and clang-tidy
	@clang-format --dry-run --Werror $(FILES)

$(BUILD)/lint/%.c: $(BUILD)/obj/%.o .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $*.c -- -std=c11 $(WARNINGS) $(INCLUDES) $(DEFINES) > $@ 2>&1 || { cat $@; false; }

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

endif
