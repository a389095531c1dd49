/* The network of blooms_learn/engine/player/network.py, forwards and backwards. */

enum { BLOCKS = 6, SUMMARIES = 2, VALUE_LIMIT = 24 };
enum { FIRST_COLOUR, SECOND_COLOUR, DOOM, HOLDER, CAPTURES, BY_SPACE };
enum { STOP, WIN, MARGIN, VERDICTS };

/* In the order of SHAPES in weights.py. */
typedef struct {
    Square gather[BLOCKS], scatter[BLOCKS], own[BLOCKS], near[BLOCKS], board[BLOCKS], update[BLOCKS];
    Square start, summary[SUMMARIES], summary_race[SUMMARIES];
    Row spaces[SPACE_INPUTS], groups[GROUP_INPUTS], race[RACE_INPUTS];
    Row groups_bias, race_bias, bias[BLOCKS], summary_bias[SUMMARIES];
    Row by_space[BY_SPACE], verdict[VERDICTS][SUMMARIES];
} Weights;

enum { SQUARES = offsetof(Weights, spaces) / sizeof(Square) };

typedef struct {
    float spaces[BY_SPACE][MOST_SPACES], verdict[VERDICTS];
} Outputs;

typedef struct {
    Row before[MOST_SPACES], around[MOST_SPACES], heard[MOST_SPACES], pooled[MOST_SPACES], groups[MOST_SPACES], whole;
} Block;

/* One pass, with what the way back needs. */
typedef struct {
    Row spaces[MOST_SPACES], traits[MOST_SPACES], spare[MOST_SPACES], race, mean, summary[SUMMARIES];
    Block blocks[BLOCKS];
    WholeSquare whole[SQUARES];
    int is_playing; /* and so has no way back */
    Groups groups;
    Inputs inputs;
    Outputs outputs;
} Pass;

static void prepare_to_play(Pass *p, Weights *w) {
    p->is_playing = 1;
    for (int q = 0; q < SQUARES; q++) make_whole(p->whole[q], ((Square *)w)[q]);
}

static void add_layer(Weights *w, Pass *p, int rows, Row *out, Row *inputs, Square *square) {
    if (p->is_playing) add_rough_product(rows, out, inputs, *square, p->whole[square - (Square *)w]);
    else add_product(rows, out, inputs, WIDTH, *square);
}

static void sum_neighbours(const Board *board, Row *out, Row *from) {
    for (int i = 0; i < board->room; i++) sum_listed(out[i], from, board->near[i], board->degree[i], 0.25f);
}

static void sum_reach(const Groups *groups, int g, float *out, Row *from, float scale) {
    sum_listed(out, from, groups->reach + groups->start[g], groups->start[g + 1] - groups->start[g], scale);
}

static void add_to_reach(const Groups *groups, int g, Row *out, const float *row, float scale) {
    for (int i = groups->start[g]; i < groups->start[g + 1]; i++) add_row(out[groups->reach[i]], row, scale);
}

static void block_forwards(Weights *w, int b, const Board *board, Pass *p, Block *kept) {
    int room = board->room, count = p->groups.count;
    Row common;
    for (int g = 0; g < count; g++) {
        sum_reach(&p->groups, g, kept->pooled[g], p->spaces, p->inputs.reach_scale[g]);
        EACH(j) kept->pooled[g][j] = fmaxf(-VALUE_LIMIT, fminf(kept->pooled[g][j], VALUE_LIMIT));
    }
    memcpy(kept->groups, p->traits, count * sizeof(Row));
    add_layer(w, p, count, kept->groups, kept->pooled, w->gather + b), rectify(count, kept->groups);
    fill(count, p->spare, NULL), add_layer(w, p, count, p->spare, kept->groups, w->scatter + b);

    fill(1, &kept->whole, p->race), add_rows(room, kept->whole, p->spaces, 1.f / room);
    fill(1, &common, w->bias[b]), add_product(1, &common, kept->whole, WIDTH, w->board[b]);

    fill(room, kept->heard, common);
    for (int g = 0; g < count; g++) add_to_reach(&p->groups, g, kept->heard, p->spare[g], 0.5f);
    sum_neighbours(board, kept->around, p->spaces);
    add_layer(w, p, room, kept->heard, kept->around, w->near + b);
    add_layer(w, p, room, kept->heard, p->spaces, w->own + b), rectify(room, kept->heard);
    add_layer(w, p, room, p->spaces, kept->heard, w->update + b);
}

/* The groups are in the pass already. In play, the blocks share one place, which stays in the cache. */
static void forwards(Weights *w, const State *s, Pass *p) {
    const Board *board = BOARDS + s->side;
    int room = board->room, count = p->groups.count, learning = !p->is_playing;
    Row start = {0};
    describe(s, &p->groups, &p->inputs);
    fill(1, &p->race, w->race_bias), add_product(1, &p->race, p->inputs.race, RACE_INPUTS, w->race), rectify(1, &p->race);
    fill(count, p->traits, w->groups_bias), add_product(count, p->traits, p->inputs.groups, GROUP_INPUTS, w->groups);
    add_product(1, &start, p->race, WIDTH, w->start);
    fill(room, p->spaces, start), add_product(room, p->spaces, p->inputs.spaces, SPACE_INPUTS, w->spaces);
    for (int b = 0; b < BLOCKS; b++) {
        if (learning) memcpy(p->blocks[b].before, p->spaces, room * sizeof(Row));
        block_forwards(w, b, board, p, p->blocks + b * learning);
    }
    fill(1, &p->mean, NULL), add_rows(room, p->mean, p->spaces, 2.f / room);
    memset(p->outputs.verdict, 0, sizeof p->outputs.verdict);
    for (int h = 0; h < SUMMARIES; h++) {
        fill(1, p->summary + h, w->summary_bias[h]), add_product(1, p->summary + h, p->mean, WIDTH, w->summary[h]);
        add_product(1, p->summary + h, p->race, WIDTH, w->summary_race[h]), rectify(1, p->summary + h);
        for (int v = 0; v < VERDICTS; v++) p->outputs.verdict[v] += dot(p->summary[h], w->verdict[v][h]);
    }
    for (int o = 0; o < (learning ? BY_SPACE : DOOM); o++)
        for (int i = 0; i < room; i++) p->outputs.spaces[o][i] = dot(p->spaces[i], w->by_space[o]);
}

/* The slope of the loss against each part of a pass. */
typedef struct {
    Row spaces[MOST_SPACES], traits[MOST_SPACES], heard[MOST_SPACES], told[MOST_SPACES], groups[MOST_SPACES], spare[MOST_SPACES], race;
} Slopes;

static void turn_over_squares(const Weights *w, Weights *turned) {
    *turned = *w;
    for (int q = 0; q < SQUARES; q++)
        EACH(i) EACH(j) ((Square *)turned)[q][i][j] = ((const Square *)w)[q][j][i];
}

static void block_backwards(Weights *turned, Weights *slope, int b, const Board *board, Pass *p, Slopes *d) {
    Block *kept = p->blocks + b;
    int room = board->room, count = p->groups.count;
    Row common = {0}, whole = {0};
    add_slope(room, slope->update[b], kept->heard, WIDTH, d->spaces);
    fill(room, d->heard, NULL), add_product(room, d->heard, d->spaces, WIDTH, turned->update[b]);
    keep_where_active(room, d->heard, kept->heard);
    add_slope(room, slope->own[b], kept->before, WIDTH, d->heard), add_product(room, d->spaces, d->heard, WIDTH, turned->own[b]);
    add_slope(room, slope->near[b], kept->around, WIDTH, d->heard);
    sum_neighbours(board, d->spare, d->heard), add_product(room, d->spaces, d->spare, WIDTH, turned->near[b]);

    add_rows(room, common, d->heard, 1), add_row(slope->bias[b], common, 1);
    add_slope(1, slope->board[b], kept->whole, WIDTH, &common), add_product(1, &whole, common, WIDTH, turned->board[b]);
    add_row(d->race, whole, 1);
    for (int i = 0; i < room; i++) add_row(d->spaces[i], whole, 1.f / room);

    for (int g = 0; g < count; g++) sum_reach(&p->groups, g, d->told[g], d->heard, 0.5f);
    add_slope(count, slope->scatter[b], kept->groups, WIDTH, d->told);
    fill(count, d->groups, NULL), add_product(count, d->groups, d->told, WIDTH, turned->scatter[b]);
    keep_where_active(count, d->groups, kept->groups);
    add_slope(count, slope->gather[b], kept->pooled, WIDTH, d->groups);
    fill(count, d->spare, NULL), add_product(count, d->spare, d->groups, WIDTH, turned->gather[b]);
    for (int g = 0; g < count; g++) {
        EACH(j) d->spare[g][j] *= fabsf(kept->pooled[g][j]) < VALUE_LIMIT;
        add_row(d->traits[g], d->groups[g], 1), add_to_reach(&p->groups, g, d->spaces, d->spare[g], p->inputs.reach_scale[g]);
    }
}

/* Adds to `slope`, given the slope `wanted` of the loss against the outputs. `turned` has its squares transposed. */
static void backwards(Weights *turned, Weights *slope, const Board *board, Pass *p, const Outputs *wanted, Slopes *d) {
    int room = board->room, count = p->groups.count;
    Row mean = {0}, start = {0};
    fill(1, &d->race, NULL), fill(count, d->traits, NULL), fill(room, d->spaces, NULL);
    for (int h = 0; h < SUMMARIES; h++) {
        Row summary = {0};
        for (int v = 0; v < VERDICTS; v++) {
            add_row(slope->verdict[v][h], p->summary[h], wanted->verdict[v]);
            add_row(summary, turned->verdict[v][h], wanted->verdict[v]);
        }
        keep_where_active(1, &summary, p->summary + h), add_row(slope->summary_bias[h], summary, 1);
        add_slope(1, slope->summary[h], p->mean, WIDTH, &summary), add_product(1, &mean, summary, WIDTH, turned->summary[h]);
        add_slope(1, slope->summary_race[h], p->race, WIDTH, &summary);
        add_product(1, &d->race, summary, WIDTH, turned->summary_race[h]);
    }
    for (int i = 0; i < room; i++) add_row(d->spaces[i], mean, 2.f / room);
    add_strided(room, d->spaces, *wanted->spaces, 1, MOST_SPACES, BY_SPACE, turned->by_space);
    add_strided(BY_SPACE, slope->by_space, *wanted->spaces, MOST_SPACES, 1, room, p->spaces);
    for (int b = BLOCKS - 1; b >= 0; b--) block_backwards(turned, slope, b, board, p, d);
    add_slope(room, slope->spaces, p->inputs.spaces, SPACE_INPUTS, d->spaces), add_rows(room, start, d->spaces, 1);
    add_slope(1, slope->start, p->race, WIDTH, &start), add_product(1, &d->race, start, WIDTH, turned->start);
    add_slope(count, slope->groups, p->inputs.groups, GROUP_INPUTS, d->traits), add_rows(count, slope->groups_bias, d->traits, 1);
    keep_where_active(1, &d->race, &p->race);
    add_slope(1, slope->race, p->inputs.race, RACE_INPUTS, &d->race), add_row(slope->race_bias, d->race, 1);
}

static float chance_from(float logit) { return 1 / (1 + expf(-fmaxf(logit, -30))); }

static float logit_of_step(const Outputs *outputs, int room, int step) {
    return step == 2 * room ? outputs->verdict[STOP] : outputs->spaces[step / room][step % room];
}

/* Turns logits into shares of 1, in place. */
static void share_out(float *values, int count, float softening) {
    float top = values[0], total = 0;
    for (int i = 1; i < count; i++) top = fmaxf(top, values[i]);
    for (int i = 0; i < count; i++) total += values[i] = expf(fmaxf((values[i] - top) / softening, -40));
    for (int i = 0; i < count; i++) values[i] /= total;
}
