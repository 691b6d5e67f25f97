# The demos. Their art is committed, so only `make assets` needs Python, with NumPy and Pillow.
PYTHON ?= python3
DEMO ?= bullets
DEMOS := bullets town panels

.PHONY: demo assets demo-pictures

demo: $(BUILD)/weft ## play a demo; DEMO=town or DEMO=panels picks another
	$(BUILD)/weft demo $(DEMO)

assets: ## generate the demos' art again
	$(PYTHON) -B assets/generate.py

demo-pictures: $(BUILD)/weft ## draw the demos' pictures in docs/ again
	for name in $(DEMOS); do \
	    $(BUILD)/weft demo $$name --out $(BUILD)/$$name.png && \
	    convert $(BUILD)/$$name.png -sample 200% -strip -quality 90 docs/pictures/$$name.png || exit; \
	done

# An atlas's bytes, as the inside of a C array.
$(BUILD)/gen/%_png.inc: assets/%.png
	@mkdir -p $(@D)
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

$(DEMOS:%=$(BUILD)/obj/src/cli/demo/%.o): $(BUILD)/obj/src/cli/demo/%.o: $(BUILD)/gen/%_png.inc

# A fused multiply-add rounds differently, and a game would then play out differently.
$(BUILD)/obj/src/cli/demo/%.o: DEFINES += -ffp-contract=off
