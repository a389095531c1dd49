/* What the network is told about a state, as in blooms_learn/engine/player/inputs.py. */

enum { GROUP_INPUTS = 17, SPACE_INPUTS = GROUP_INPUTS + 34, RACE_INPUTS = 10 };

typedef struct {
    float spaces[MOST_SPACES][SPACE_INPUTS], groups[MOST_SPACES][GROUP_INPUTS], reach_scale[MOST_SPACES], race[RACE_INPUTS];
} Inputs;

static void describe_group(const State *s, const Groups *groups, int g, int is_living, float *out) {
    int kind = groups->kind[g], size = groups->size[g], liberties = groups->liberties[g];
    int need = is_theirs(kind) ? s->my_need : s->their_need;
    for (int k = 0; k <= EMPTY; k++) *out++ = kind == k;
    for (int most = 0; most < 6; most++) *out++ = kind != EMPTY && liberties <= most;
    *out++ = fminf(liberties, 16) / 8;
    *out++ = size <= 1, *out++ = size <= 2;
    *out++ = fminf(size, 24) / 8;
    *out++ = (kind != EMPTY) * fminf(16 * size / need, 16) / 16;
    *out++ = is_living;
}

static void describe_space(const State *s, const Groups *groups, uint64_t (*liberties)[WORDS], int space, float *out) {
    const Board *board = BOARDS + s->side;
    float *blooms = out + 2, *at_stake = blooms + 4, *new_stone = at_stake + 12;
    uint64_t joined[4][WORDS] = {0};
    int seen[6], count = 0;
    memset(out, 0, (SPACE_INPUTS - GROUP_INPUTS) * sizeof *out);
    EACH_NEIGHBOUR(board, space, other) out[0] += (s->cells[other] == EMPTY) / 4.f;
    out[1] = board->degree[space] < 6;
    if (s->cells[space] != EMPTY) return;
    EACH_NEIGHBOUR(board, space, other) {
        int g = groups->of[other], colour = s->cells[other], is_new = colour != EMPTY;
        for (int k = 0; colour == EMPTY && k < 4; k++) joined[k][other / 64] |= 1ull << other % 64;
        for (int k = 0; k < count; k++) is_new &= seen[k] != g;
        if (!is_new) continue;
        seen[count++] = g, blooms[colour]++;
        if (groups->liberties[g] <= 3) at_stake[4 * (groups->liberties[g] - 1) + colour] += groups->size[g] + 1;
        for (int word = 0; word < WORDS; word++) joined[colour][word] |= liberties[g][word];
    }
    for (int k = 0; k < 12; k++) at_stake[k] = sqrtf(at_stake[k]) / 2;
    for (int colour = 0; colour < 4; colour++) {
        int left = -(blooms[colour] > 0); /* the space itself was one of the liberties */
        for (int word = 0; word < WORDS; word++) left += __builtin_popcountll(joined[colour][word]);
        new_stone[colour] = fminf(left, 16) / 8;
        new_stone[4 + colour] = left <= 0, new_stone[8 + colour] = left <= 2, new_stone[12 + colour] = left <= 3;
    }
}

static void describe_race(const State *s, float *out) {
    float room = BOARDS[s->side].room, needs[] = {s->my_need, s->their_need}, lead = needs[1] - needs[0];
    *out++ = s->midway, *out++ = 5.f / s->side - 1;
    *out++ = fmaxf(-4, fminf(6 * lead / room, 4)), *out++ = 2 * lead / (needs[0] + needs[1]);
    for (int k = 0; k < 2; k++) *out++ = fminf(3 * needs[k] / room, 3), *out++ = 4 / (needs[k] + 3), *out++ = 12 / (needs[k] + 11);
}

static void describe(const State *s, const Groups *groups, Inputs *inputs) {
    uint64_t liberties[MOST_SPACES][WORDS];
    uint8_t living[MOST_SPACES] = {0};
    mark_living(s, groups, 0, living), mark_living(s, groups, 2, living);
    memset(liberties, 0, groups->count * sizeof *liberties);
    for (int g = 0; g < groups->count; g++) {
        for (int i = groups->start[g] + groups->size[g]; i < groups->start[g + 1]; i++)
            liberties[g][groups->reach[i] / 64] |= 1ull << groups->reach[i] % 64;
        describe_group(s, groups, g, living[g], inputs->groups[g]);
        inputs->reach_scale[g] = 1 / sqrtf(2 * (groups->size[g] + groups->liberties[g]) + 1);
    }
    for (int space = 0; space < BOARDS[s->side].room; space++) {
        memcpy(inputs->spaces[space], inputs->groups[groups->of[space]], sizeof *inputs->groups);
        describe_space(s, groups, liberties, space, inputs->spaces[space] + GROUP_INPUTS);
    }
    describe_race(s, inputs->race);
}
