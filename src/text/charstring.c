/* After Adobe's technical notes 5176 (CFF) and 5177 (Type 2 charstrings). */
#include "src/text/charstring.h"

#include "src/base/memory.h"
#include "src/base/number.h"

#include <string.h>

enum {
    MAX_OPERANDS = 48,
    MAX_CALL_DEPTH = 10,
    MAX_STEPS = 1 << 18, /* nested subroutines could otherwise run for years */
    STORED_NUMBERS = 32,
    ONE = 1 << 16,           /* numbers are 16.16 */
    INDEX_HEADER_BYTES = 11, /* a count of 1, and two offsets of four bytes */
};

typedef enum Operator {
    HSTEM = 1,
    VSTEM = 3,
    CALLSUBR = 10,
    RETURN = 11,
    ESCAPE = 12,
    ENDCHAR = 14,
    HSTEMHM = 18,
    HINTMASK = 19,
    CNTRMASK = 20,
    VSTEMHM = 23,
    SHORT_NUMBER = 28,
    CALLGSUBR = 29,
    FIRST_NUMBER = 32,
    FIXED_NUMBER = 255,

    /* ESCAPE and a second byte. */
    DOTSECTION = ESCAPE << 8,
    AND = DOTSECTION + 3,
    OR,
    NOT,
    ABS = DOTSECTION + 9,
    ADD,
    SUB,
    DIV,
    NEG = DOTSECTION + 14,
    EQ,
    DROP = DOTSECTION + 18,
    PUT = DOTSECTION + 20,
    GET,
    IFELSE,
    MUL = DOTSECTION + 24,
    DUP = DOTSECTION + 27,
    EXCH,
} Operator;

typedef struct Machine {
    Subroutines subroutines;
    Charstring *simple;
    Slice calls[MAX_CALL_DEPTH + 1]; /* what is left of each running charstring */
    int depth;                       /* -1 when the glyph has ended */
    int32_t stack[MAX_OPERANDS], stored[STORED_NUMBERS];
    int count, stems;
    WeftStatus status;
} Machine;

static uint32_t read_offset(Slice index, int number) {
    const size_t size = weft_read8(index, 2);
    uint32_t offset = 0;
    for (size_t i = 0; i < size; i++) {
        offset = offset << 8 | weft_read8(index, 3 + (size_t)number * size + i);
    }
    return offset;
}

Slice weft_cff_item(Slice index, int number) {
    const int count = (int)weft_read16(index, 0);
    if (number < 0 || number >= count) return (Slice){0};
    const Slice data = weft_slice_from(index, 2 + ((size_t)count + 1) * weft_read8(index, 2));
    const uint32_t start = read_offset(index, number);
    const uint32_t end = read_offset(index, number + 1);
    return start < end && end <= data.size ? (Slice){data.data + start, end - start} : (Slice){0};
}

static void fail(Machine *machine, const char *cause) {
    if (machine->status == WEFT_OK) machine->status = weft_fail(WEFT_ERROR_DATA, "%s", cause);
}

static uint32_t take_bytes(Machine *machine, size_t count) {
    Slice *rest = &machine->calls[machine->depth];
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) value = value << 8 | weft_read8(*rest, i);
    *rest = weft_slice_from(*rest, count);
    return value;
}

static void push(Machine *machine, int64_t number) {
    if (machine->count == MAX_OPERANDS) {
        fail(machine, "it has too many operands");
    } else {
        machine->stack[machine->count++] = (int32_t)weft_clamp(number, INT32_MIN, INT32_MAX);
    }
}

static int64_t pop(Machine *machine) {
    if (machine->count > 0) return machine->stack[--machine->count];
    fail(machine, "it has too few operands");
    return 0;
}

static int64_t take_number(Machine *machine, int first) {
    if (first == FIXED_NUMBER) return (int32_t)take_bytes(machine, 4);
    if (first == SHORT_NUMBER) return (int64_t)(int16_t)take_bytes(machine, 2) * ONE;
    if (first < 247) return (int64_t)(first - 139) * ONE;
    const int64_t size = (int64_t)((first - 247) % 4 * 256 + 108) + take_bytes(machine, 1);
    return (first < 251 ? size : -size) * ONE;
}

static void write_big_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* Writes the operands and an operator, and empties the stack. */
static void emit(Machine *machine, int code) {
    Charstring *simple = machine->simple;
    uint8_t *bytes = weft_reserve(simple->bytes, &simple->capacity,
                                  simple->size + (size_t)machine->count * 5 + 2, 1);
    if (!bytes) {
        machine->status = WEFT_ERROR_MEMORY;
        return;
    }
    simple->bytes = bytes;
    for (int i = 0; i < machine->count; i++, simple->size += 5) {
        bytes[simple->size] = FIXED_NUMBER;
        write_big_endian(bytes + simple->size + 1, (uint32_t)machine->stack[i]);
    }
    if (code >= DOTSECTION) bytes[simple->size++] = ESCAPE;
    bytes[simple->size++] = (uint8_t)code;
    machine->count = 0;
}

static void call(Machine *machine, Slice index) {
    const uint32_t count = weft_read16(index, 0);
    int bias = 107;
    if (count >= 1240) bias = count >= 33900 ? 32768 : 1131;
    const Slice subroutine = weft_cff_item(index, (int)(pop(machine) / ONE) + bias);
    if (subroutine.size == 0 || machine->depth == MAX_CALL_DEPTH) {
        fail(machine, "it calls a subroutine that is missing, or nested too deep");
    } else {
        machine->calls[++machine->depth] = subroutine;
    }
}

static void end_glyph(Machine *machine) {
    Charstring *simple = machine->simple;
    simple->accented = machine->count >= 4;
    if (simple->accented) {
        simple->accent = (int)(pop(machine) / ONE);
        simple->base = (int)(pop(machine) / ONE);
        simple->accent_y = (int)(pop(machine) / ONE);
        simple->accent_x = (int)(pop(machine) / ONE);
    }
    machine->count = 0;
    machine->depth = -1;
}

static int64_t combine(int code, int64_t a, int64_t b) {
    switch (code) {
    case AND: return a && b ? ONE : 0;
    case OR: return a || b ? ONE : 0;
    case EQ: return a == b ? ONE : 0;
    case ADD: return a + b;
    case SUB: return a - b;
    case MUL: return a * b / ONE;
    default: return b ? a * ONE / b : 0;
    }
}

static int32_t *stored_number(Machine *machine, int64_t place) {
    return &machine->stored[weft_clamp(place / ONE, 0, STORED_NUMBERS - 1)];
}

/* An operator that only changes the stack, whose top it has taken. */
static void calculate(Machine *machine, int code, int64_t top) {
    switch (code) {
    case DROP: break;
    case NOT: push(machine, top ? 0 : ONE); break;
    case ABS: push(machine, top < 0 ? -top : top); break;
    case NEG: push(machine, -top); break;
    case PUT: *stored_number(machine, top) = (int32_t)pop(machine); break;
    case GET: push(machine, *stored_number(machine, top)); break;
    case DUP:
    case EXCH: {
        const int64_t other = code == DUP ? top : pop(machine);
        push(machine, top);
        push(machine, other);
        break;
    }
    case IFELSE: {
        const bool first_wins = pop(machine) <= top;
        const int64_t second = pop(machine);
        const int64_t first = pop(machine);
        push(machine, first_wins ? first : second);
        break;
    }
    default: push(machine, combine(code, pop(machine), top));
    }
}

static bool is_calculation(int code) {
    static const Operator known[] = {AND, OR,   NOT, ABS, ADD,    SUB, DIV, NEG,
                                     EQ,  DROP, PUT, GET, IFELSE, MUL, DUP, EXCH};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (code == (int)known[i]) return true;
    }
    return false;
}

/* Hints are dropped. Their count still tells how long a mask is. */
static void operate(Machine *machine, int code) {
    switch (code) {
    case HSTEM:
    case VSTEM:
    case HSTEMHM:
    case VSTEMHM:
    case HINTMASK:
    case CNTRMASK:
        machine->stems += machine->count / 2;
        machine->count = 0;
        if (code == HINTMASK || code == CNTRMASK) {
            take_bytes(machine, (size_t)(machine->stems + 7) / 8);
        }
        break;
    case DOTSECTION: machine->count = 0; break;
    case CALLSUBR: call(machine, machine->subroutines.local); break;
    case CALLGSUBR: call(machine, machine->subroutines.global); break;
    case RETURN: machine->depth--; break;
    case ENDCHAR: end_glyph(machine); break;
    default:
        if (is_calculation(code)) {
            calculate(machine, code, pop(machine));
        } else {
            emit(machine, code);
        }
    }
}

static void step(Machine *machine) {
    const int first =
        machine->calls[machine->depth].size > 0 ? (int)take_bytes(machine, 1) : RETURN;
    if (first >= FIRST_NUMBER || first == SHORT_NUMBER) {
        push(machine, take_number(machine, first));
    } else {
        operate(machine, first == ESCAPE ? DOTSECTION + (int)take_bytes(machine, 1) : first);
    }
}

WeftStatus weft_charstring_simplify(Slice source, Subroutines subroutines, Charstring *simple) {
    *simple = (Charstring){simple->bytes, INDEX_HEADER_BYTES, .capacity = simple->capacity};
    Machine machine = {subroutines, simple, .calls = {source}};
    for (int steps = 0; machine.depth >= 0 && machine.status == WEFT_OK; steps++) {
        step(&machine);
        if (steps == MAX_STEPS) fail(&machine, "it is too long");
    }
    machine.count = 0;
    if (machine.status == WEFT_OK) emit(&machine, ENDCHAR);
    if (machine.status != WEFT_OK) return machine.status;
    static const uint8_t start[] = {0, 1, 4, 0, 0, 0, 1};
    memcpy(simple->bytes, start, sizeof start);
    write_big_endian(simple->bytes + sizeof start,
                     (uint32_t)(simple->size - INDEX_HEADER_BYTES + 1));
    return WEFT_OK;
}

/* The standard strings are numbered from 1 in the order of their codes. */
static int standard_string(int code) {
    static const uint8_t runs[][2] = {{32, 126},  {161, 175}, {177, 180}, {182, 189}, {191, 191},
                                      {193, 200}, {202, 203}, {205, 208}, {225, 225}, {227, 227},
                                      {232, 235}, {241, 241}, {245, 245}, {248, 251}};
    int first = 1;
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        if (code >= runs[i][0] && code <= runs[i][1]) return first + code - runs[i][0];
        first += runs[i][1] - runs[i][0] + 1;
    }
    return 0;
}

/* A charset lists runs of strings. Its format is the number of bytes that give a run's length. */
int weft_cff_standard_glyph(Slice charset, int glyph_count, int code) {
    const int string = standard_string(code);
    int found = charset.size == 0 ? string : 0;
    const size_t format = weft_read8(charset, 0);
    int glyph = 1;
    for (size_t at = 1; at < charset.size && glyph < glyph_count && !found; at += 2 + format) {
        const int first = (int)weft_read16(charset, at);
        int more = 0;
        if (format > 0) more = (int)(format == 1 ? weft_read8 : weft_read16)(charset, at + 2);
        if (string >= first && string <= first + more) found = glyph + string - first;
        glyph += 1 + more;
    }
    return found < glyph_count ? found : 0;
}
