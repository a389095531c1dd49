/* Products of matrices whose rows are WIDTH long. They are small enough that a library's set-up would cost as much. */

/* A vector wider than the processor's, or a tile that overflows its registers, is ten times as slow. */
#ifdef __AVX512F__
enum { LANES = 16, ABREAST = 4 };
#else
enum { LANES = 8, ABREAST = 2 };
#endif
enum { WIDTH = 64, PARTS = WIDTH / LANES, TILE = 6 };

typedef float Row[WIDTH];
typedef float Lanes __attribute__((vector_size(4 * LANES), aligned(4)));

#define EACH(j) for (int j = 0; j < WIDTH; j++)

/* Six rows at a time keep their sums in registers. */
static inline __attribute__((always_inline)) void add_tile(int rows, Row *out, const float *a, int down, int across, int inner, Row *b) {
    for (int first = 0; first < PARTS; first += ABREAST) {
        Lanes sums[TILE][ABREAST];
        _Pragma("GCC unroll 6") for (int r = 0; r < rows; r++)
            _Pragma("GCC unroll 4") for (int p = 0; p < ABREAST; p++) sums[r][p] = ((Lanes *)out[r])[first + p];
        for (int k = 0; k < inner; k++)
            _Pragma("GCC unroll 6") for (int r = 0; r < rows; r++)
                _Pragma("GCC unroll 4") for (int p = 0; p < ABREAST; p++) sums[r][p] += a[r * down + k * across] * ((Lanes *)b[k])[first + p];
        _Pragma("GCC unroll 6") for (int r = 0; r < rows; r++)
            _Pragma("GCC unroll 4") for (int p = 0; p < ABREAST; p++) ((Lanes *)out[r])[first + p] = sums[r][p];
    }
}

static void add_strided(int rows, Row *out, const float *a, int down, int across, int inner, Row *b) {
    int r = 0;
    for (; r + TILE <= rows; r += TILE) add_tile(TILE, out + r, a + r * down, down, across, inner, b);
    for (; r + 2 <= rows; r += 2) add_tile(2, out + r, a + r * down, down, across, inner, b);
    if (r < rows) add_tile(1, out + r, a + r * down, down, across, inner, b);
}

/* out += a @ b, where a has `rows` rows of `inner` numbers. */
static void add_product(int rows, Row *out, const void *a, int inner, Row *b) { add_strided(rows, out, a, inner, 1, inner, b); }

/* out += a.T @ b, for the same a: the slope of the weights, given the slope b of the product. */
static void add_slope(int rows, Row *out, const void *a, int inner, Row *b) { add_strided(inner, out, a, 1, inner, rows, b); }

static inline void add_row(float *restrict out, const float *restrict row, float scale) { EACH(j) out[j] += scale * row[j]; }

static inline float dot(const float *a, const float *b) {
    float sum = 0;
    EACH(j) sum += a[j] * b[j];
    return sum;
}

static void fill(int rows, Row *restrict out, const float *restrict row) {
    for (int r = 0; r < rows; r++) EACH(j) out[r][j] = row ? row[j] : 0;
}

static void add_rows(int rows, float *restrict out, Row *restrict from, float scale) {
    for (int r = 0; r < rows; r++) add_row(out, from[r], scale);
}

static void rectify(int rows, Row *values) {
    for (int r = 0; r < rows; r++) EACH(j) values[r][j] = fmaxf(values[r][j], 0);
}

static void keep_where_active(int rows, Row *restrict slopes, Row *restrict rectified) {
    for (int r = 0; r < rows; r++) EACH(j) slopes[r][j] = rectified[r][j] > 0 ? slopes[r][j] : 0;
}

/* out = scale * the sum of the rows that are listed. */
static inline void sum_listed(float *out, Row *from, const int16_t *listed, int count, float scale) {
    Lanes sums[PARTS] = {0};
    for (int i = 0; i < count; i++)
        _Pragma("GCC unroll 8") for (int p = 0; p < PARTS; p++) sums[p] += ((Lanes *)from[listed[i]])[p];
    _Pragma("GCC unroll 8") for (int p = 0; p < PARTS; p++) ((Lanes *)out)[p] = scale * sums[p];
}

/* Play spends its time on products with square matrices, which some processors do twice as fast in 16-bit whole numbers. */
typedef Row Square[WIDTH];
typedef int16_t WholeSquare[WIDTH / 2][WIDTH][2];
enum { VALUE_SCALE = 256, WEIGHT_SCALE = 4096 };

static void make_whole(WholeSquare out, Square square) {
    EACH(i) EACH(j) out[i / 2][j][i % 2] = lrintf(WEIGHT_SCALE * square[i][j]);
}

#ifdef __AVX512VNNI__
#include <immintrin.h>

static void add_rough_product(int rows, Row *out, Row *a, Square b, WholeSquare whole) {
    int32_t pairs[TILE][WIDTH / 2];
    for (int first = 0; first < rows; first += TILE) {
        __m512i sums[TILE][PARTS] = {0};
        int left = rows - first < TILE ? rows - first : TILE;
        for (int at = 0; at < left * PARTS; at++)
            _mm256_storeu_si256((__m256i *)pairs + at, _mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(((Lanes *)a[first])[at] * (float)VALUE_SCALE)));
        for (int k = 0; k < WIDTH / 2; k++)
            _Pragma("GCC unroll 6") for (int r = 0; r < TILE; r++)
                _Pragma("GCC unroll 4") for (int p = 0; p < PARTS; p++)
                    /* gcc 12 copies the sums about if this is an intrinsic. */
                    asm("vpdpwssd %2, %1, %0" : "+v"(sums[r][p]) : "v"(_mm512_set1_epi32(pairs[r][k])), "v"(_mm512_loadu_si512(whole[k][LANES * p])));
        _Pragma("GCC unroll 6") for (int r = 0; r < TILE; r++)
            _Pragma("GCC unroll 4") for (int p = 0; p < PARTS; p++)
                if (r < left) ((Lanes *)out[first + r])[p] += _mm512_cvtepi32_ps(sums[r][p]) * (1.f / VALUE_SCALE / WEIGHT_SCALE);
    }
}
#else
static void add_rough_product(int rows, Row *out, Row *a, Square b, WholeSquare whole) { add_product(rows, out, a, WIDTH, b); }
#endif
