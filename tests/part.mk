.PHONY: test test-programs screen-programs fuzz fuzzers

# Each tests/AREA/test_NAME.c is a program, and each tests/AREA/test_NAME.sh a script that is given
# the build folder. ONLY="WORD..." keeps those with one of the words in their path, and SKIP drops them.
having = $(foreach file,$2,$(if $(strip $(foreach word,$1,$(findstring $(word),$(file)))),$(file)))
chosen = $(filter-out $(call having,$(SKIP),$(wildcard $1)),$(call having,$(or $(ONLY),/),$(sort $(wildcard $1))))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call chosen,tests/*/test_*.c))
TEST_SCRIPTS := $(call chosen,tests/*/test_*.sh)

$(BUILD)/obj/support.a: $(call objects,$(wildcard tests/support/*.c))

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/obj/support.a $(BUILD)/obj/cli.a $(ARCHIVES)
	@mkdir -p $(@D)
	@$(LINK) $(filter %.o,$^) $(filter-out %.o,$^) $(call package_libs,check pixman-1) $(ALL_LIBS) -o $@

$(BUILD)/tests/frames/test_hashes: $(call objects,$(filter-out %/print.c,$(wildcard tests/frames/*.c)))

test-programs: $(TEST_PROGRAMS) $(if $(TEST_SCRIPTS),all)

# The scripts in tests/sdl run the examples, and a program of their own.
ifneq ($(filter tests/sdl/%,$(TEST_SCRIPTS)),)
test-programs: $(filter-out $(BUILD)/examples/gallery/%,$(EXAMPLES)) $(BUILD)/tests/sdl/probe
endif

test-programs: $(if $(filter tests/sdl/test_compat.sh,$(TEST_SCRIPTS)), \
    $(patsubst %.c,$(BUILD)/%,$(wildcard tests/sdl/test_*.c tests/demo/test_*.c)))
test-programs: $(if $(filter tests/recording/%,$(TEST_SCRIPTS)),$(BUILD)/tests/recording/game)

# What the scripts in tests/screens run. `.ci/run screens` runs those.
screen-programs: all $(addprefix $(BUILD)/tests/,screens/guest screens/walker sdl/probe dropin/game)

# tests/hosts/run.sh builds these.
$(BUILD)/tests/hosts/sdl3: $(BUILD)/obj/tests/hosts/sdl3.o $(BUILD)/obj/support.a $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(call package_libs,check) $(SDL3_LIBS) $(CORE_LIBS) -o $@
$(BUILD)/tests/hosts/native_scene: $(call objects,tests/hosts/native_scene.c examples/browser/scene.c) $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(CORE_LIBS) -o $@

test: test-programs ## run the tests; ONLY=word picks some
	@CC='$(CC)' CFLAGS='$(CFLAGS)' scripts/run-tests $(BUILD) $(TEST_PROGRAMS) $(TEST_SCRIPTS)

# Each tests/fuzz/fuzz_NAME.c is a libFuzzer target. It starts from the files in
# tests/fuzz/seeds/NAME, and uses the words in tests/fuzz/NAME.dict, where those exist.
FUZZ_SECONDS ?= 180
FUZZ_CFLAGS ?= -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(call chosen,tests/fuzz/fuzz_*.c))

$(BUILD)/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(BUILD)/obj/cli.a $(ARCHIVES)
	@$(LINK) -fsanitize=fuzzer $^ $(ALL_LIBS) -o $@

fuzzers: $(addprefix $(BUILD)/,$(FUZZERS))

fuzz: ## run each fuzz target for FUZZ_SECONDS, with clang; ONLY=word picks some
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)' fuzzers
	@for name in $(FUZZERS:fuzz_%=%); do \
	    mkdir -p $(BUILD)/fuzz/corpus/$$name && \
	    $(BUILD)/fuzz/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	        -artifact_prefix=$(BUILD)/fuzz/$$name- $(FUZZ_FLAGS) \
	        $$(find tests/fuzz -name $$name.dict | sed 's/^/-dict=/') \
	        $(BUILD)/fuzz/corpus/$$name $$(find tests/fuzz -path tests/fuzz/seeds/$$name) || exit; \
	done
