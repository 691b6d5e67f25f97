/* RFC 1950 and 1951: greedy matches from hash chains, in one block of the fixed Huffman codes. */
#include "src/image/deflate.h"

enum {
    WINDOW = 32768,
    HASH_BITS = 15,
    MIN_MATCH = 3,
    MAX_MATCH = 258,
    MAX_CANDIDATES = 24,
    END_OF_BLOCK = 256,
    FRAME_BYTES = 8, /* the header, the block's first and last bits, and the checksum */
};

typedef struct BitWriter {
    uint8_t *next;
    uint32_t bits; /* not yet written */
    int count;
} BitWriter;

/* Positions are counted from 1, so that 0 means none. */
typedef struct Chains {
    uint32_t latest[1 << HASH_BITS]; /* by the hash of three bytes */
    uint32_t earlier[WINDOW];        /* by position: the one before it with the same hash */
} Chains;

typedef struct Match {
    uint32_t length, distance;
} Match;

static void put_bits(BitWriter *writer, uint32_t bits, int count) {
    writer->bits |= bits << writer->count;
    for (writer->count += count; writer->count >= 8; writer->count -= 8) {
        *writer->next++ = (uint8_t)writer->bits;
        writer->bits >>= 8;
    }
}

/* Huffman codes are stored from their highest bit. */
static void put_code(BitWriter *writer, uint32_t code, int count) {
    uint32_t reversed = 0;
    for (int i = 0; i < count; i++) reversed = reversed << 1 | (code >> i & 1);
    put_bits(writer, reversed, count);
}

static void put_symbol(BitWriter *writer, uint32_t symbol) {
    if (symbol < 144) {
        put_code(writer, 0x30 + symbol, 8);
    } else if (symbol < 256) {
        put_code(writer, 0x100 + symbol, 9);
    } else if (symbol < 280) {
        put_code(writer, symbol - 256, 7);
    } else {
        put_code(writer, 0xc0 + symbol - 280, 8);
    }
}

/* How many low bits of a value follow its symbol, where `symbols` of them share each doubling. */
static int extra_bits(uint32_t value, uint32_t symbols) {
    int count = 0;
    while (value >> count >= 2 * symbols) count++;
    return count;
}

static void put_match(BitWriter *writer, Match match) {
    if (match.length == MAX_MATCH) {
        put_symbol(writer, 285);
    } else {
        const uint32_t length = match.length - MIN_MATCH;
        const int extra = extra_bits(length, 4);
        put_symbol(writer, 257 + 4 * (uint32_t)extra + (length >> extra));
        put_bits(writer, length & ((1U << extra) - 1), extra);
    }
    const uint32_t distance = match.distance - 1;
    const int extra = extra_bits(distance, 2);
    put_code(writer, 2 * (uint32_t)extra + (distance >> extra), 5);
    put_bits(writer, distance & ((1U << extra) - 1), extra);
}

static uint32_t hash_at(const uint8_t *bytes) {
    const uint32_t three = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
    return three * 0x9e3779b1U >> (32 - HASH_BITS);
}

static Match find_match(const Chains *chains, const uint8_t *bytes, uint32_t at, uint32_t size) {
    Match best = {0};
    if (size - at < MIN_MATCH) return best;
    const uint32_t most = size - at < MAX_MATCH ? size - at : MAX_MATCH;
    uint32_t position = chains->latest[hash_at(bytes + at)];
    for (int tries = 0; tries < MAX_CANDIDATES && position > 0 && best.length < most; tries++) {
        const uint32_t start = position - 1;
        if (at - start > WINDOW) break;
        if (bytes[start + best.length] == bytes[at + best.length]) {
            uint32_t length = 0;
            while (length < most && bytes[start + length] == bytes[at + length]) length++;
            if (length > best.length) best = (Match){length, at - start};
        }
        position = chains->earlier[start % WINDOW];
    }
    return best;
}

static void put_block(BitWriter *writer, Chains *chains, const uint8_t *bytes, uint32_t size) {
    put_bits(writer, 3, 3); /* the last block, in the fixed codes */
    for (uint32_t at = 0; at < size;) {
        Match match = find_match(chains, bytes, at, size);
        if (match.length >= MIN_MATCH) {
            put_match(writer, match);
        } else {
            put_symbol(writer, bytes[at]);
            match.length = 1;
        }
        for (const uint32_t end = at + match.length; at < end; at++) {
            if (size - at < MIN_MATCH) continue;
            uint32_t *latest = &chains->latest[hash_at(bytes + at)];
            chains->earlier[at % WINDOW] = *latest;
            *latest = at + 1;
        }
    }
    put_symbol(writer, END_OF_BLOCK);
    put_bits(writer, 0, -writer->count & 7);
}

static uint32_t adler32(const uint8_t *bytes, size_t size) {
    enum {
        MODULUS = 65521,
        SAFE_RUN = 4096 /* bytes that cannot overflow the sums */
    };
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < size; i++) {
        low += bytes[i];
        high += low;
        if (i % SAFE_RUN == 0 || i == size - 1) {
            low %= MODULUS;
            high %= MODULUS;
        }
    }
    return high << 16 | low;
}

WeftBytes weft_deflate(const uint8_t *bytes, size_t size) {
    /* A literal takes at most 9 bits, a match of 3 to 10 bytes 25, and a longer one 31. */
    uint8_t *stream = weft_reallocate(NULL, size + size / 8 + 1 + FRAME_BYTES, 1);
    Chains *chains = stream ? weft_allocate(1, sizeof *chains) : NULL;
    if (!chains) {
        weft_free(stream);
        return (WeftBytes){0};
    }
    BitWriter writer = {.next = stream};
    put_bits(&writer, 0x5e78, 16); /* deflate, with a window of 32 KiB */
    put_block(&writer, chains, bytes, (uint32_t)size);
    const uint32_t checksum = adler32(bytes, size);
    for (int shift = 24; shift >= 0; shift -= 8) put_bits(&writer, checksum >> shift & 255, 8);
    weft_free(chains);
    return (WeftBytes){stream, (size_t)(writer.next - stream)};
}
