#include "bench/json.h"

#include "src/cli/files.h"

static const size_t file_limit = (size_t)64 << 20;

const cJSON *bench_json_member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static cJSON *parse(const char *path, const char *text) {
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    if (root) return root;
    int line = 1;
    const char *line_start = text;
    for (const char *at = text; at < end; at++) {
        if (*at != '\n') continue;
        line++;
        line_start = at + 1;
    }
    weft_fail(WEFT_ERROR_DATA, "%s: line %d, column %td: not valid JSON in UTF-8", path, line,
              end - line_start + 1);
    return NULL;
}

cJSON *bench_json_read(const char *path) {
    WeftBytes bytes;
    if (input_read(path, file_limit, &bytes) != WEFT_OK) return NULL;
    path = input_name(path);
    cJSON *root = parse(path, (const char *)bytes.data);
    weft_free(bytes.data);
    if (!root) return NULL;

    const cJSON *version = bench_json_member(root, "version");
    if (!cJSON_IsObject(root)) {
        weft_fail(WEFT_ERROR_DATA, "%s: not a JSON object", path);
    } else if (version && cJSON_GetNumberValue(version) != FORMAT_VERSION) {
        weft_fail(WEFT_ERROR_DATA, "%s: \"version\" must be %d", path, FORMAT_VERSION);
    } else {
        return root;
    }
    cJSON_Delete(root);
    return NULL;
}
