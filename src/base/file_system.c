#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64 /* NOLINT: without it, a 32-bit stat fails on large inode numbers */
#include "src/base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

/* Replaces what follows the first `keep` bytes. */
static bool set_path_end(PathText *path, size_t keep, const char *end) {
    const size_t size = strlen(end) + 1;
    if (size > sizeof path->text - keep) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path->text + keep, end, size);
    return true;
}

#ifdef _WIN32

#include <io.h>
#include <windows.h>

typedef struct WidePath {
    wchar_t text[PATH_BYTES];
} WidePath;

static bool widen(const char *path, WidePath *wide) {
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, PATH_BYTES) > 0;
}

/* `length` is the result of the call that filled in `wide`. */
static bool narrow(const WidePath *wide, DWORD length, PathText *path) {
    errno = length > 0 ? ENAMETOOLONG : EINVAL;
    return length > 0 && length < PATH_BYTES &&
           WideCharToMultiByte(CP_UTF8, 0, wide->text, -1, path->text, PATH_BYTES, NULL, NULL) > 0;
}

static HANDLE open_handle(const char *path, DWORD access) {
    WidePath wide;
    if (!widen(path, &wide)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, OPEN_EXISTING, 0, NULL);
}

FILE *weft_system_open(const char *path, OpenMode mode) {
    WidePath wide;
    if (!widen(path, &wide)) return NULL;
    if (mode != OPEN_NEW) return _wfopen(wide.text, mode == OPEN_READ ? L"rb" : L"wb");
    const int descriptor =
        _wopen(wide.text, _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!file && descriptor >= 0) _close(descriptor);
    return file;
}

bool weft_system_find_target(const char *path, PathText *target) {
    if (strncmp(path, "\\\\.\\", 4) == 0) return false; /* opening a pipe would connect to it */
    const HANDLE handle = open_handle(path, GENERIC_WRITE);
    if (handle == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND && set_path_end(target, 0, path);
    }
    WidePath wide;
    const bool found =
        GetFileType(handle) == FILE_TYPE_DISK &&
        narrow(&wide, GetFinalPathNameByHandleW(handle, wide.text, PATH_BYTES, 0), target);
    CloseHandle(handle);
    return found;
}

/* A new file takes its permissions from its folder. */
bool weft_system_prepare_to_replace(FILE *file, const char *target) {
    FileId id;
    return !weft_file_id(target, &id) || _commit(_fileno(file)) == 0;
}

bool weft_system_rename(const char *path, const char *target) {
    WidePath from;
    WidePath to;
    if (!widen(path, &from) || !widen(target, &to)) return false;
    if (MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING)) return true;
    const DWORD error = GetLastError();
    errno = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES : EIO;
    return false;
}

void weft_system_remove(const char *path) {
    WidePath wide;
    if (widen(path, &wide)) DeleteFileW(wide.text);
}

size_t weft_system_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\:", path[length - 1])) length--;
    return length;
}

bool weft_system_make_absolute(const char *path, PathText *absolute) {
    WidePath wide;
    WidePath full;
    return widen(path, &wide) &&
           narrow(&full, GetFullPathNameW(wide.text, PATH_BYTES, full.text, NULL), absolute);
}

static bool identify(HANDLE handle, FileId *id) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts)) {
        return false;
    }
    *id = (FileId){facts.dwVolumeSerialNumber,
                   (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
    return true;
}

bool weft_file_id(const char *path, FileId *id) {
    const HANDLE handle = open_handle(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return false;
    const bool found = identify(handle, id);
    CloseHandle(handle);
    return found;
}

bool weft_stream_id(FILE *stream, FileId *id) {
    return identify((HANDLE)_get_osfhandle(_fileno(stream)), id);
}

#else

#include <unistd.h>

enum {
    MAX_LINKS = 40
};

FILE *weft_system_open(const char *path, OpenMode mode) {
    static const char *const modes[] = {
        [OPEN_READ] = "rb", [OPEN_TRUNCATE] = "wb", [OPEN_NEW] = "wbx"};
    return fopen(path, modes[mode]);
}

/* Whoever opened the descriptor would not see a new file of the same name. */
static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
}

/* A rename would replace a read-only file. */
static bool is_writable(const char *path) {
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0;
}

static bool follow_link(PathText *path) {
    PathText link = {0};
    const ssize_t length = readlink(path->text, link.text, sizeof link.text - 1);
    if (length < 0) return false;
    return set_path_end(path, *link.text == '/' ? 0 : weft_system_folder_length(path->text),
                        link.text);
}

bool weft_system_find_target(const char *path, PathText *target) {
    if (!*path || !set_path_end(target, 0, path)) return false;
    for (int links = 0; links < MAX_LINKS && !names_descriptor(target->text); links++) {
        struct stat facts;
        if (lstat(target->text, &facts) != 0) return errno == ENOENT;
        if (!S_ISLNK(facts.st_mode)) return S_ISREG(facts.st_mode) && is_writable(path);
        if (!follow_link(target)) return false;
    }
    return false;
}

bool weft_system_prepare_to_replace(FILE *file, const char *target) {
    struct stat old;
    if (stat(target, &old) != 0) return true;
#ifndef __wasi__
    /* Only root can give a file away, and some file systems have no permissions: neither is an
     * error. */
    if (fchown(fileno(file), old.st_uid, old.st_gid) != 0) {
        (void)!fchown(fileno(file), (uid_t)-1, old.st_gid);
    }
    (void)fchmod(fileno(file), old.st_mode & 0777);
#endif
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool weft_system_rename(const char *path, const char *target) {
    return rename(path, target) == 0;
}

void weft_system_remove(const char *path) {
    (void)remove(path);
}

size_t weft_system_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool weft_system_make_absolute(const char *path, PathText *absolute) {
    if (*path == '/') return set_path_end(absolute, 0, path);
    if (!getcwd(absolute->text, sizeof absolute->text - 1)) return false;
    size_t length = strlen(absolute->text);
    if (length != 1) absolute->text[length++] = '/';
    return set_path_end(absolute, length, path);
}

/* Some WebAssembly hosts number every file 0. */
static bool identify(const struct stat *facts, FileId *id) {
    *id = (FileId){(uint64_t)facts->st_dev, (uint64_t)facts->st_ino};
    return S_ISREG(facts->st_mode) && facts->st_ino != 0;
}

bool weft_file_id(const char *path, FileId *id) {
    struct stat facts;
    return stat(path, &facts) == 0 && identify(&facts, id);
}

bool weft_stream_id(FILE *stream, FileId *id) {
    struct stat facts;
    return fstat(fileno(stream), &facts) == 0 && identify(&facts, id);
}

#endif
