/* Reads SVG path data, by the grammar of SVG 2. Numbers are read here, since strtod obeys the
 * locale. */
#include "src/base/error.h"
#include "src/path/path.h"

#include <float.h>

typedef struct Parser {
    const char *data, *at;
    WeftPath *path;
    /* In doubles, so that a long run of relative steps does not drift. */
    Position current, start;
    Position control; /* the last one of the last curve */
    char curve;       /* 'C' or 'Q' if the last command was such a curve */
} Parser;

static bool fail_at(const Parser *parser, const char *expected) {
    const unsigned long offset = (unsigned long)(parser->at - parser->data);
    const unsigned char found = (unsigned char)*parser->at;
    const char *call = "weft_path_from_svg";
    if (found == '\0') {
        weft_fail(WEFT_ERROR_DATA, "%s: expected %s at offset %lu, but the data ends", call,
                  expected, offset);
    } else if (found >= ' ' && found <= '~') {
        weft_fail(WEFT_ERROR_DATA, "%s: expected %s at offset %lu, not '%c'", call, expected,
                  offset, found);
    } else {
        weft_fail(WEFT_ERROR_DATA, "%s: expected %s at offset %lu, not the byte 0x%02x", call,
                  expected, offset, found);
    }
    return false;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_sign(char c) {
    return c == '-' || c == '+';
}

static void skip_spaces(Parser *parser) {
    parser->at += strspn(parser->at, " \t\n\r\f");
}

static void skip_separator(Parser *parser) {
    skip_spaces(parser);
    if (*parser->at != ',') return;
    parser->at++;
    skip_spaces(parser);
}

/* digits * 10^exponent. Digits past the fifteenth, which no float can hold, are dropped. */
typedef struct Decimal {
    int64_t digits, exponent;
} Decimal;

static const char *read_digits(const char *at, Decimal *decimal, bool fraction) {
    for (; is_digit(*at); at++) {
        const bool kept = decimal->digits < INT64_C(100000000000000);
        if (kept) decimal->digits = decimal->digits * 10 + (*at - '0');
        decimal->exponent += (kept ? 0 : 1) - (fraction ? 1 : 0);
    }
    return at;
}

static const char *read_exponent(const char *at, Decimal *decimal) {
    if (*at != 'e' && *at != 'E') return at;
    const char *digit = at + 1 + is_sign(at[1]);
    if (!is_digit(*digit)) return at;
    int64_t exponent = 0;
    for (; is_digit(*digit); digit++) {
        exponent = weft_clamp(exponent * 10 + (*digit - '0'), 0, INT32_MAX);
    }
    decimal->exponent += at[1] == '-' ? -exponent : exponent;
    return digit;
}

static double value_of(Decimal decimal) {
    const int64_t exponent = weft_clamp(decimal.exponent, -80, 80);
    double power = 1;
    for (int64_t i = exponent < 0 ? -exponent : exponent; i > 0; i--) {
        power = weft_product(power, 10);
    }
    if (exponent >= 0) return weft_product((double)decimal.digits, power);
    const volatile double quotient = (double)decimal.digits / power;
    return quotient;
}

static bool read_number(Parser *parser, double *number) {
    const char *at = parser->at + is_sign(*parser->at);
    if (!is_digit(at[0]) && (at[0] != '.' || !is_digit(at[1]))) return fail_at(parser, "a number");
    Decimal decimal = {0};
    at = read_digits(at, &decimal, false);
    if (*at == '.') at = read_digits(at + 1, &decimal, true);
    at = read_exponent(at, &decimal);
    const double size = value_of(decimal);
    if (size > FLT_MAX) return fail_at(parser, "a number that fits a float");
    *number = *parser->at == '-' ? -size : size;
    parser->at = at;
    return true;
}

/* A flag is one character, and needs nothing between it and the next argument. */
static bool read_flag(Parser *parser, double *flag) {
    if (*parser->at != '0' && *parser->at != '1') return fail_at(parser, "a flag, 0 or 1,");
    *flag = *parser->at++ - '0';
    return true;
}

enum {
    MAX_ARGUMENTS = 7
};

/* For each argument of a command: x and y are coordinates, n is another number, and f is a flag. */
static const char *arguments_of(char command) {
    switch (command) {
    case 'M':
    case 'L':
    case 'T': return "xy";
    case 'H': return "x";
    case 'V': return "y";
    case 'Q':
    case 'S': return "xyxy";
    case 'C': return "xyxyxy";
    case 'A': return "nnnffxy";
    case 'Z': return "";
    default: return NULL;
    }
}

static bool read_arguments(Parser *parser, const char *kinds, bool relative, double *values) {
    for (int i = 0; kinds[i]; i++) {
        if (i > 0) skip_separator(parser);
        if (!(kinds[i] == 'f' ? read_flag : read_number)(parser, &values[i])) return false;
        if (relative && kinds[i] == 'x') values[i] += parser->current.x;
        if (relative && kinds[i] == 'y') values[i] += parser->current.y;
    }
    return true;
}

/* The first control point of a smooth curve: the last one's, mirrored, if it was of that kind. */
static Position mirrored_control(const Parser *parser, char curve) {
    const Position at = parser->current;
    if (parser->curve != curve) return at;
    return (Position){2 * at.x - parser->control.x, 2 * at.y - parser->control.y};
}

static WeftStatus add_curve(Parser *parser, char command, const double *values, WeftVector to) {
    const Position first = {values[0], values[1]};
    if (command == 'Q' || command == 'T') {
        parser->control = command == 'Q' ? first : mirrored_control(parser, 'Q');
        return weft_path_quadratic_to(parser->path, weft_vector_of(parser->control), to);
    }
    const Position start = command == 'C' ? first : mirrored_control(parser, 'C');
    parser->control = command == 'C' ? (Position){values[2], values[3]} : first;
    return weft_path_cubic_to(parser->path, weft_vector_of(start), weft_vector_of(parser->control),
                              to);
}

static WeftStatus add_arc(const Parser *parser, const double *values, WeftVector to) {
    const WeftArcFlags flags =
        (values[3] > 0 ? WEFT_ARC_LARGE : 0U) | (values[4] > 0 ? WEFT_ARC_CLOCKWISE : 0U);
    const float rotation = (float)weft_product(fmod(values[2], 360), 3.14159265358979323846 / 180);
    return weft_path_arc_to(parser->path, weft_vector_of((Position){values[0], values[1]}),
                            rotation, flags, to);
}

static Position end_of(const Parser *parser, char command, const double *values) {
    if (command == 'Z') return parser->start;
    if (command == 'H') return (Position){values[0], parser->current.y};
    if (command == 'V') return (Position){parser->current.x, values[0]};
    const size_t count = strlen(arguments_of(command));
    return (Position){values[count - 2], values[count - 1]};
}

static WeftStatus add(Parser *parser, char command, const double *values, WeftVector to) {
    switch (command) {
    case 'M': return weft_path_move_to(parser->path, to);
    case 'Z': return weft_path_close(parser->path);
    case 'A': return add_arc(parser, values, to);
    case 'L':
    case 'H':
    case 'V': return weft_path_line_to(parser->path, to);
    default: return add_curve(parser, command, values, to);
    }
}

/* Reads one round of a command's arguments, and adds what they describe. */
static bool read_segment(Parser *parser, char command, bool relative) {
    const char *at = parser->at;
    double values[MAX_ARGUMENTS] = {0};
    if (!read_arguments(parser, arguments_of(command), relative, values)) return false;
    const Position end = end_of(parser, command, values);
    const WeftStatus status = add(parser, command, values, weft_vector_of(end));
    if (status == WEFT_ERROR_ARGUMENT) {
        parser->at = at;
        return fail_at(parser, "a segment whose points fit floats");
    }
    parser->current = end;
    if (command == 'M') parser->start = end;
    parser->curve = command;
    if (command == 'S') parser->curve = 'C';
    if (command == 'T') parser->curve = 'Q';
    return status == WEFT_OK;
}

/* Further arguments repeat the command, except that those after a move are lines. */
static bool read_command(Parser *parser) {
    const bool relative = *parser->at >= 'a' && *parser->at <= 'z';
    char command = (char)(relative ? *parser->at - 'a' + 'A' : *parser->at);
    if (parser->path->verb_count == 0 && command != 'M') return fail_at(parser, "M or m");
    if (!arguments_of(command)) return fail_at(parser, "a command");
    parser->at++;
    skip_spaces(parser);
    /* Browsers allow a comma before a command, and some programs write one. */
    do {
        if (!read_segment(parser, command, relative)) return false;
        if (command == 'Z') return true;
        if (command == 'M') command = 'L';
        skip_separator(parser);
    } while (is_digit(*parser->at) || is_sign(*parser->at) || *parser->at == '.');
    return true;
}

WeftPath *weft_path_from_svg(const char *data) {
    if (!data) {
        weft_fail_null(__func__, "data");
        return NULL;
    }
    Parser parser = {.data = data, .at = data, .path = weft_path_create()};
    if (strncmp(data, "\xef\xbb\xbf", 3) == 0) parser.at += 3;
    skip_spaces(&parser);
    while (parser.path && *parser.at) {
        if (read_command(&parser)) continue;
        weft_path_destroy(parser.path);
        return NULL;
    }
    return parser.path;
}
