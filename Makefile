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
package_flags = $(patsubst -I%,-isystem %,$(filter -I% -D%,$(shell $(PKG_CONFIG) --cflags $1 2>/dev/null)))
package_libs = $(shell $(PKG_CONFIG) --libs $1 2>/dev/null)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

# What the compiler builds for. Windows and WebAssembly get static libraries only.
TARGET := $(shell $(CC) $(CFLAGS) -dumpmachine 2>/dev/null)
target_is = $(strip $(foreach word,$1,$(findstring $(word),$(TARGET))))
SHARED ?= $(if $(call target_is,mingw windows wasm),no,yes)
THREADS ?= $(if $(call target_is,wasm),no,yes)
EXE := $(if $(call target_is,mingw windows),.exe)
THREAD_FLAGS := $(if $(filter no,$(THREADS)),,-pthread)
PLATFORM_FLAGS := $(or $(THREAD_FLAGS),-DWEFT_NO_THREADS) \
    $(if $(filter no,$(SHARED)),,-fPIC -fvisibility=hidden)

VERSION := $(shell sed -n 's/^.define WEFT_VERSION "\(.*\)"/\1/p' include/weft/base.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

# A shared library's name for the linker, and for the loader.
ifeq ($(call target_is,darwin),)
link_name = lib$1.so
load_name = lib$1.so.$(MAJOR)
shared_flags = -shared -Wl,-soname,$(call load_name,$1) -Wl,--version-script=src/exports.map
OWN_FOLDER := '$$ORIGIN'
else
link_name = lib$1.dylib
load_name = lib$1.$(MAJOR).dylib
shared_flags = -dynamiclib -install_name @rpath/$(call load_name,$1)
OWN_FOLDER := @loader_path
endif

# The files of the libraries named.
library_files = $(foreach name,$1,$(BUILD)/lib$(name).a \
    $(if $(filter no,$(SHARED)),,$(BUILD)/$(call link_name,$(name))))

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
INCLUDES := -Iinclude -I. -I$(BUILD)/gen \
    $(foreach package,stb sdl2 libdrm libcjson yajl expat zlib libzstd libpcre2-8 check pixman-1 cairo,$(call package_flags,$(package)))
# SDL.h would include all of x86's intrinsics, which take longer to compile than most of our files.
DEFINES += -DSDL_DISABLE_IMMINTRIN_H
COMPILE = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) $(DEFINES) $(PLATFORM_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

CORE_SOURCES := $(wildcard blitters/*.c blitters/*/*.c \
    $(patsubst %,src/%/*.c,base image sprite raster path text render canvas tile present))
SCREEN_SOURCES := $(wildcard src/screen/*.c src/screen/*/*.c)
SDL_SOURCES := $(wildcard src/sdl/*.c) $(SCREEN_SOURCES)
IMPORT_SOURCES := $(wildcard src/import/*.c)
CLI_SOURCES := $(wildcard src/cli/*.c src/cli/*/*.c bench/*.c bench/*/*.c)

CORE_LIBS := -lm $(THREAD_FLAGS)
SDL_LIBS := $(call package_libs,sdl2)
IMPORT_LIBS := $(call package_libs,yajl expat zlib libzstd libpcre2-8) -lgif $(if $(call target_is,darwin mingw),-liconv)
PLUGIN_LIBS := $(if $(call target_is,linux),-ldl)
CLI_LIBS := $(call package_libs,libcjson) $(PLUGIN_LIBS)

LIBRARIES := weft weft-sdl2 weft-import
ARCHIVES := $(BUILD)/libweft-import.a $(BUILD)/libweft-sdl2.a $(BUILD)/libweft.a
ALL_LIBS = $(CLI_LIBS) $(IMPORT_LIBS) $(SDL_LIBS) $(CORE_LIBS)

include src/shaping/part.mk $(wildcard */part.mk) src/dropin/part.mk

.PHONY: all core help setup bench format lint lint-python clean

all: $(BUILD)/weft $(call library_files,$(LIBRARIES)) ## build the libraries and the weft command

core: $(call library_files,weft) $(BUILD)/weft-core$(EXE) ## build only what needs no other library

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile */part.mk | expand -t 17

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
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) rcs $@ $^

CORE_SHARED := $(BUILD)/$(call link_name,weft)
$(CORE_SHARED): $(call objects,$(CORE_SOURCES))
$(BUILD)/$(call link_name,weft-sdl2): $(call objects,$(SDL_SOURCES)) $(CORE_SHARED)
$(BUILD)/$(call link_name,weft-import): $(call objects,$(IMPORT_SOURCES)) $(CORE_SHARED)
LIBS_weft-sdl2 = $(SDL_LIBS) $(PLUGIN_LIBS)
LIBS_weft-import = $(IMPORT_LIBS)
# A library looks for libweft beside itself: a program's own search path does not apply to it.
$(BUILD)/$(call link_name,%):
	@$(LINK) $(call shared_flags,$*) $^ $(LIBS_$*) $(CORE_LIBS) \
	    $(if $(filter $(CORE_SHARED),$^),-Xlinker -rpath -Xlinker $(OWN_FOLDER)) -o $@
	@ln -sf $(@F) $(BUILD)/$(call load_name,$*)

$(BUILD)/weft: $(BUILD)/obj/src/cli/main.o $(BUILD)/obj/cli.a $(ARCHIVES)
	@$(LINK) $^ $(ALL_LIBS) -o $@

# The weft command for a machine without SDL: it has only `verify`.
$(BUILD)/obj/core-main.o: src/cli/main.c
	@mkdir -p $(@D)
	@$(COMPILE) -DWITHOUT_SDL -MMD -MP -c $< -o $@
$(BUILD)/weft-core$(EXE): $(BUILD)/obj/core-main.o \
    $(call objects,$(addprefix src/cli/,command.c command_verify.c files.c plugin.c) $(wildcard src/cli/verify/*.c)) \
    $(BUILD)/libweft.a
	@$(LINK) $^ $(CORE_LIBS) $(PLUGIN_LIBS) -o $@

FILES ?= $(shell find include blitters src bench tests examples assets -name '*.[ch]' -o -name '*.[ch]pp' 2>/dev/null)

format: ## format the code
	@clang-format -i $(FILES)

# UNLINTED has the files that clang-tidy cannot read, for want of an optional library.
lint: $(patsubst %,$(BUILD)/lint/%,$(filter-out $(UNLINTED),$(filter %.c %.cpp,$(FILES)))) ## run clang-format and clang-tidy
	@clang-format --dry-run --Werror $(FILES)

lint-python: ## run flake8 and mypy
	@flake8 --max-line-length 100 --extend-ignore E203 assets examples scripts/chart tests
	@mypy --cache-dir $(BUILD)/mypy --strict examples
	@MYPYPATH=assets mypy --cache-dir $(BUILD)/mypy --ignore-missing-imports --explicit-package-bases assets scripts/chart

# The analyser's own limit of 225000 steps a function makes it ten times as slow.
ANALYZER_STEPS ?= 15000
TIDY_FLAGS = -std=c11 $(WARNINGS) $(INCLUDES) $(DEFINES) -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS)

$(BUILD)/lint/%.c: $(BUILD)/obj/%.o .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $*.c -- $(TIDY_FLAGS) > $@ 2>&1 || { cat $@; false; }

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

endif
