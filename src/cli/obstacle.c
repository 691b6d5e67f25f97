#define _GNU_SOURCE
#include "src/cli/obstacle.h"

#include <stddef.h>

#ifdef __linux__
#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

typedef ElfW(Ehdr) FileHeader;
typedef ElfW(Phdr) SegmentHeader;

/* The loader ignores LD_PRELOAD when a program starts with more rights than its user has. */
static const char *privilege_of(const char *program, const struct stat *status) {
    struct statvfs mount;
    if (statvfs(program, &mount) == 0 && (mount.f_flag & ST_NOSUID)) return NULL;
    if ((status->st_mode & S_ISUID) && status->st_uid != getuid()) {
        return "it is setuid, so the loader ignores preloaded libraries; run a copy of it instead";
    }
    if ((status->st_mode & S_ISGID) && (status->st_mode & S_IXGRP) && status->st_gid != getgid()) {
        return "it is setgid, so the loader ignores preloaded libraries; run a copy of it instead";
    }
    if (getuid() != 0 && getxattr(program, "security.capability", NULL, 0) > 0) {
        return "it has capabilities, so the loader ignores preloaded libraries";
    }
    return NULL;
}

static bool read_header(int file, FileHeader *header) {
    return pread(file, header, sizeof *header, 0) == sizeof *header &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0;
}

/* The class and the machine have the same places in 32-bit and 64-bit files. */
static bool is_for_other_cpu(const FileHeader *header) {
    const int self = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (self < 0) return false;
    FileHeader own;
    const bool known = read_header(self, &own);
    close(self);
    return known && (header->e_ident[EI_CLASS] != own.e_ident[EI_CLASS] ||
                     header->e_machine != own.e_machine);
}

/* A dynamic program names its loader. The loader, which can be run with a program as its argument,
 * names none, but unlike a static program it has a name as a library. */
static bool is_static(int file, const FileHeader *header) {
    off_t dynamic = 0;
    for (size_t i = 0; i < header->e_phnum; i++) {
        SegmentHeader segment;
        const off_t offset = (off_t)(header->e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, offset) != sizeof segment) return false;
        if (segment.p_type == PT_INTERP) return false;
        if (segment.p_type == PT_DYNAMIC) dynamic = (off_t)segment.p_offset;
    }
    ElfW(Dyn) entry;
    while (dynamic > 0 && pread(file, &entry, sizeof entry, dynamic) == sizeof entry &&
           entry.d_tag != DT_NULL) {
        if (entry.d_tag == DT_SONAME) return false;
        dynamic += (off_t)sizeof entry;
    }
    return true;
}

/* SDL looks for a variable of this name, which other code has no use for. The name is spelled in
 * two parts, or this program would seem to hold SDL too. */
static bool holds_sdl(int file, size_t size) {
    static const char stem[] = "SDL_DYNAMIC_";
    const char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED) return false;
    const char *end = bytes + size;
    bool found = false;
    for (const char *at = bytes; !found && at;) {
        at = memmem(at, (size_t)(end - at), stem, strlen(stem));
        if (at) at += strlen(stem);
        found = at && end - at >= 4 && memcmp(at, "API", 4) == 0;
    }
    munmap((void *)bytes, size);
    return found;
}

static const char *obstacle_in_file(const char *program, const struct stat *status, int file) {
    FileHeader header;
    /* A program that cannot be read is no script either. */
    if (file < 0) return privilege_of(program, status);
    if (!read_header(file, &header)) return NULL;
    const char *privilege = privilege_of(program, status);
    if (privilege) return privilege;
    if (is_for_other_cpu(&header)) return "it is built for another kind of CPU than this weft is";
    if (is_static(file, &header)) return "it is a static program, which loads no libraries";
    if (holds_sdl(file, (size_t)status->st_size)) return "it has SDL linked in statically";
    return NULL;
}

const char *obstacle_in(const char *program) {
    struct stat status;
    if (stat(program, &status) != 0 || !S_ISREG(status.st_mode)) return NULL;
    const int file = open(program, O_RDONLY | O_CLOEXEC);
    const char *obstacle = obstacle_in_file(program, &status, file);
    if (file >= 0) close(file);
    return obstacle;
}

#else

const char *obstacle_in(const char *program) {
    (void)program;
    return NULL;
}

#endif
