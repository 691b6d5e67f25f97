/* The files of a command. Each one that it reads is noted, and none of those is written over, by
 * any name. The path "-" is standard input or standard output. Failures set weft_error(). */
#ifndef WEFT_CLI_FILES_H
#define WEFT_CLI_FILES_H

#include <weft/pixels.h>

/* As weft_read_file, and notes the file. A pipe can be read only once. */
WeftStatus input_read(const char *path, size_t limit, WeftBytes *bytes);

/* Notes a file that something else reads, such as a plug-in. It need not exist. */
WeftStatus input_note(const char *path);

/* What messages call an input. */
const char *input_name(const char *path);

/* Fails if writing there would replace a noted file. Saving checks again: call this to refuse
 * before a long job, or before something else writes the file. */
WeftStatus output_check(const char *path);

/* Also fails if the name promises another image format, or if the output is a terminal. */
WeftStatus output_check_png(const char *path);

/* These check, and then write a whole file. A failure leaves an old file as it was. */
WeftStatus output_save(const void *bytes, size_t size, const char *path);
WeftStatus output_save_png(const WeftPixels *pixels, const char *path);

#endif
