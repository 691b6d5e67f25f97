.PHONY: reference

REFERENCE_HEADERS ?= include

# Any warning is an error, except that a struct's field may go without a comment.
reference: ## generate the API reference in build/reference, with Doxygen
	@rm -rf $(BUILD)/reference && mkdir -p $(BUILD)/reference
	@VERSION=$(VERSION) HEADERS=$(REFERENCE_HEADERS) OUTPUT=$(BUILD)/reference doxygen docs/reference/Doxyfile
	@! grep -v '(variable) of struct .* is not documented' $(BUILD)/reference/warnings.txt
	@echo "wrote $(BUILD)/reference/index.html"
