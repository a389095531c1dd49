/* The game one stone at a time, from the mover's side, as in blooms_learn/engine/player/state.py. */

enum { LARGEST_SIDE = 10, MOST_SPACES = 271, MOST_STEPS = 2 * MOST_SPACES + 1, WORDS = 5, EMPTY = 4, EYES_TO_LIVE = 3 };

typedef struct {
    int room, target;
    int16_t degree[MOST_SPACES], near[MOST_SPACES][6];
} Board;

typedef struct {
    int16_t side, my_need, their_need, midway;
    uint8_t cells[MOST_SPACES + 1]; /* 0 and 1 are the mover's colours, 2 and 3 the other player's */
} State;

/* The blooms and the regions of empty spaces. */
typedef struct {
    int count;
    int16_t of[MOST_SPACES], kind[MOST_SPACES], size[MOST_SPACES], liberties[MOST_SPACES];
    int16_t start[MOST_SPACES + 1], reach[7 * MOST_SPACES]; /* from start[g]: the group's spaces, then its liberties */
} Groups;

static Board BOARDS[LARGEST_SIDE + 1];

#define EACH_NEIGHBOUR(board, space, other) \
    for (int k_ = 0, other; k_ < (board)->degree[space] && (other = (board)->near[space][k_], 1); k_++)

static void find_groups(const State *s, Groups *groups) {
    const Board *board = BOARDS + s->side;
    int16_t counted_for[MOST_SPACES];
    int end = 0, g = 0;
    memset(groups->of, -1, 2 * board->room), memset(counted_for, -1, 2 * board->room);
    for (int seed = 0; seed < board->room; seed++) {
        if (groups->of[seed] >= 0) continue;
        int start = groups->start[g] = end, kind = groups->kind[g] = s->cells[seed];
        groups->of[seed] = g, groups->reach[end++] = seed;
        for (int i = start; i < end; i++)
            EACH_NEIGHBOUR(board, groups->reach[i], other)
                if (s->cells[other] == kind && groups->of[other] < 0) groups->of[other] = g, groups->reach[end++] = other;
        groups->size[g] = end - start;
        for (int i = start; kind != EMPTY && i < start + groups->size[g]; i++)
            EACH_NEIGHBOUR(board, groups->reach[i], other)
                if (s->cells[other] == EMPTY && counted_for[other] != g) counted_for[other] = g, groups->reach[end++] = other;
        groups->liberties[g] = end - start - groups->size[g];
        g++;
    }
    groups->count = g, groups->start[g] = end;
}

static int is_theirs(int kind) { return kind == 2 || kind == 3; }

static int count_of(const State *s, int kind) {
    int count = 0;
    for (int i = 0; i < BOARDS[s->side].room; i++) count += s->cells[i] == kind;
    return count;
}

static void swap_colours(State *s, int first) {
    for (int i = 0; i < BOARDS[s->side].room; i++) s->cells[i] ^= (s->cells[i] & ~1) == first;
}

static void put_larger_first(State *s, int first) {
    int lead = count_of(s, first) - count_of(s, first + 1);
    for (int i = BOARDS[s->side].room - 1; !lead && i >= 0; i--) lead = (s->cells[i] == first) - (s->cells[i] == first + 1);
    if (lead < 0) swap_colours(s, first);
}

static void end_turn(State *s) {
    Groups groups;
    find_groups(s, &groups);
    int need = s->my_need;
    for (int i = 0; i < BOARDS[s->side].room; i++) {
        if (is_theirs(s->cells[i]) && !groups.liberties[groups.of[i]]) s->cells[i] = EMPTY, need--;
        if (s->cells[i] != EMPTY) s->cells[i] ^= 2;
    }
    s->my_need = s->their_need, s->their_need = need, s->midway = 0;
    put_larger_first(s, 0), put_larger_first(s, 2);
}

static void take_step(State *s, int step) {
    int room = BOARDS[s->side].room, ends = s->midway || count_of(s, EMPTY) == room;
    if (step < 2 * room) s->cells[step % room] = step / room;
    if (ends) return end_turn(s);
    if (step >= room) swap_colours(s, 0);
    s->midway = 1;
}

static int legal_steps(const State *s, int16_t *steps) {
    int room = BOARDS[s->side].room, count = 0;
    for (int step = s->midway * room; step < 2 * room; step++)
        if (s->cells[step - room * (step >= room)] == EMPTY) steps[count++] = step;
    if (s->midway) steps[count++] = 2 * room;
    return count;
}

/* The most stones that the mover captures with a turn that reaches the target, or 0. Its spaces are put in `filled`. */
static int winning_capture(const State *s, const Groups *groups, int *filled) {
    int weak[MOST_SPACES], ends[MOST_SPACES][2], count = 0, total = 0, most = 0;
    for (int g = 0; !s->midway && g < groups->count; g++) {
        if (!is_theirs(groups->kind[g]) || groups->liberties[g] > 2) continue;
        const int16_t *liberty = groups->reach + groups->start[g] + groups->size[g];
        ends[count][0] = groups->liberties[g] ? liberty[0] : -1;
        ends[count][1] = groups->liberties[g] ? liberty[groups->liberties[g] - 1] : -1;
        total += weak[count++] = groups->size[g];
    }
    for (int i = 0; total >= s->my_need && i < count; i++)
        for (int j = i; j < count; j++) {
            int a = ends[i][0], b = ends[j][1], taken = 0;
            for (int k = 0; k < count; k++)
                taken += weak[k] * (ends[k][0] < 0 || ((ends[k][0] == a || ends[k][0] == b) && (ends[k][1] == a || ends[k][1] == b)));
            if (taken >= s->my_need && taken > most) most = taken, filled[0] = a, filled[1] = b;
        }
    return most;
}

/* Marks the living blooms of the player whose colours begin at `first`, as in blooms_learn/engine/life/living.py. */
static void mark_living(const State *s, const Groups *groups, int first, uint8_t *living) {
    const Board *board = BOARDS + s->side;
    uint8_t wall[MOST_SPACES];
    int walls = 0, fallen = 1;
    for (int g = 0; g < groups->count; g++) walls += wall[g] = (groups->kind[g] & ~1) == first;
    while (walls && fallen) {
        uint8_t seen[MOST_SPACES] = {0};
        int16_t region[MOST_SPACES], eyes[MOST_SPACES] = {0};
        for (int seed = 0; seed < board->room; seed++) {
            if (seen[seed] || wall[groups->of[seed]]) continue;
            int size = 1, is_open = 0, beside[6], count = 0;
            region[0] = seed, seen[seed] = 1;
            EACH_NEIGHBOUR(board, seed, other) {
                int is_new = wall[groups->of[other]];
                for (int k = 0; k < count; k++) is_new &= beside[k] != groups->of[other];
                if (is_new) beside[count++] = groups->of[other];
            }
            for (int i = 0; i < size; i++) {
                is_open |= (s->cells[region[i]] & ~1) != first;
                EACH_NEIGHBOUR(board, region[i], other)
                    if (!seen[other] && !wall[groups->of[other]]) seen[other] = 1, region[size++] = other;
                for (int k = count - 1; k >= 0; k--) {
                    int touches = 0;
                    EACH_NEIGHBOUR(board, region[i], other) touches |= groups->of[other] == beside[k];
                    if (!touches) beside[k] = beside[--count];
                }
            }
            for (int k = 0; k < count; k++) eyes[beside[k]] += is_open;
        }
        fallen = 0;
        for (int g = 0; g < groups->count; g++)
            if (wall[g] && eyes[g] < EYES_TO_LIVE) wall[g] = 0, walls--, fallen++;
    }
    for (int g = 0; g < groups->count; g++) living[g] |= wall[g];
}
