/* What the trainer calls: play a game and keep its states, and find the slope of the loss over some kept states. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "rules.h"

#include "inputs.h"
#include "products.h"

#include "network.h"

#include "search.h"

#include "starts.h"

enum { LONGEST_GAME = 1500 };
enum { STEP_LOSS, WIN_LOSS, MARGIN_LOSS, DOOM_LOSS, FATE_LOSS, LOSSES };
static const float SHARES[LOSSES] = {1, 4, 3, 4, 0.75f};
static const float MEMORY = 0.94f;  /* the lambda of TD(lambda) */
static const float DECIDED = 0.95f; /* past this edge, most steps are played at a glance and not kept */
static const float LEVEL_FOUR = 0.44f; /* its vagueness */

/* A state, and what the network should have said of it. */
typedef struct {
    State state;
    Value value;
    int is_searched;
    float shares[MOST_STEPS]; /* in the order of the legal steps */
    int8_t doomed[MOST_SPACES], holder[MOST_SPACES], captures[MOST_SPACES];
} Example;

static int owner(int kind) { return kind == EMPTY ? 0 : is_theirs(kind) ? -1 : 1; }

/* Carries the result back from `last`, where the mover wins by filling the spaces `filled`. */
static void label(Example *examples, int length, State last, Value result, const int *filled) {
    State end = last;
    for (int k = 0; k < 2; k++)
        if (filled[k] >= 0) end.cells[filled[k]] = k;
    end_turn(&end);
    Example final = {last, result};
    int room = BOARDS[last.side].room;
    for (int i = 0; i < room; i++) {
        final.captures[i] = final.doomed[i] = last.cells[i] != EMPTY && end.cells[i] == EMPTY;
        final.holder[i] = -owner(end.cells[i]);
    }
    const Example *next = &final;
    for (int t = length - 1; t >= 0; next = examples + t--) {
        Example *e = examples + t;
        int sign = next->state.midway ? 1 : -1;
        e->value = plus(scaled(e->value, 1 - MEMORY), scaled(next->value, sign * MEMORY));
        for (int i = 0; i < room; i++) {
            int is_taken = e->state.cells[i] != EMPTY && next->state.cells[i] == EMPTY;
            e->doomed[i] = e->state.cells[i] != EMPTY && (is_taken || next->doomed[i]);
            e->holder[i] = sign * next->holder[i], e->captures[i] = sign * next->captures[i] + is_taken;
        }
    }
}

/* Fills `examples`, which has room for LONGEST_GAME, and returns how many there are. */
int play_game(Weights *weights, int side, int lines, uint64_t seed, Example *examples) {
    Player *p = new_player(weights, seed);
    State s = starting_state(p, side);
    int16_t steps[MOST_STEPS];
    int length = 0, kept = 0, filled[2] = {-1, -1};
    for (; length < LONGEST_GAME && !is_decided(p, &s, filled); length++) {
        Example *e = examples + length;
        int count = glance(p, &s, steps, e->shares, &e->value);
        e->state = s, e->is_searched = fabsf(e->value.edge) < DECIDED || uniform(p) < 0.3f;
        take_step(&s, e->is_searched ? searched_step(p, &s, lines, count, steps, e->shares, &e->value)
                                     : drawn_step(p, count, steps, e->shares, 0.5f));
    }
    if (winning_capture(&s, &p->pass.groups, filled) && length < LONGEST_GAME) {
        label(examples, length, s, victory(&s, &p->pass.groups), filled);
        for (int t = 0; t < length; t++)
            if (examples[t].is_searched) examples[kept++] = examples[t];
    }
    free(p);
    return kept;
}

static float squared_error(float output, float target, float share, float *slope) {
    *slope = 2 * share * (output - target);
    return (output - target) * (output - target);
}

static float cross_entropy(float logit, float target, float share, float *slope) {
    *slope = share * (chance_from(logit) - target);
    return fmaxf(logit, 0) + log1pf(expf(-fabsf(logit))) - target * logit;
}

static void compare(const Example *e, const Outputs *said, Outputs *slope, double *losses) {
    int16_t steps[MOST_STEPS];
    float shares[MOST_STEPS];
    int room = BOARDS[e->state.side].room, count = legal_steps(&e->state, steps);
    memset(slope, 0, sizeof *slope);
    for (int i = 0; i < count; i++) shares[i] = logit_of_step(said, room, steps[i]);
    share_out(shares, count, 1);
    for (int i = 0; i < count; i++) {
        float *place = steps[i] == 2 * room ? slope->verdict + STOP : slope->spaces[steps[i] / room] + steps[i] % room;
        *place = SHARES[STEP_LOSS] * (shares[i] - e->shares[i]), losses[STEP_LOSS] -= e->shares[i] * logf(shares[i]);
    }
    losses[WIN_LOSS] += cross_entropy(said->verdict[WIN], (e->value.edge + 1) / 2, SHARES[WIN_LOSS], slope->verdict + WIN);
    losses[MARGIN_LOSS] += squared_error(said->verdict[MARGIN], e->value.margin, SHARES[MARGIN_LOSS], slope->verdict + MARGIN);
    for (int i = 0; i < room; i++) {
        if (e->state.cells[i] != EMPTY)
            losses[DOOM_LOSS] += cross_entropy(said->spaces[DOOM][i], e->doomed[i], SHARES[DOOM_LOSS] / room, slope->spaces[DOOM] + i) / room;
        losses[FATE_LOSS] += squared_error(said->spaces[HOLDER][i], e->holder[i], SHARES[FATE_LOSS] / room, slope->spaces[HOLDER] + i) / room;
        losses[FATE_LOSS] += squared_error(said->spaces[CAPTURES][i], e->captures[i], SHARES[FATE_LOSS] / room, slope->spaces[CAPTURES] + i) / room;
    }
}

/* Adds each example's losses to `losses`, and its slope to `slope`. Returns the sum of the losses, each by its share. */
double add_slopes(Weights *weights, const Example *examples, int count, Weights *slope, double *losses) {
    Pass *pass = zeroed(sizeof *pass);
    Slopes *parts = zeroed(sizeof *parts);
    Weights *turned = zeroed(sizeof *turned);
    Outputs wanted;
    turn_over_squares(weights, turned);
    for (const Example *e = examples; e < examples + count; e++) {
        find_groups(&e->state, &pass->groups), forwards(weights, &e->state, pass);
        compare(e, &pass->outputs, &wanted, losses);
        backwards(turned, slope, BOARDS + e->state.side, pass, &wanted, parts);
    }
    free(pass), free(parts), free(turned);
    double total = 0;
    for (int k = 0; k < LOSSES; k++) total += SHARES[k] * losses[k];
    return total;
}

/* One game from the empty board, each player with its own weights. Returns 1 if the first player wins. */
int first_wins(Weights *first, Weights *second, int side, int lines, uint64_t seed) {
    Player *players[] = {new_player(first, seed), new_player(second, ~seed)};
    State s = empty_board(side);
    int16_t steps[MOST_STEPS];
    float logits[MOST_STEPS];
    Value value;
    int mover = 0;
    for (int count; (count = glance(players[mover], &s, steps, logits, &value)); mover ^= !s.midway)
        take_step(&s, searched_step(players[mover], &s, lines, count, steps, logits, &value));
    free(players[0]), free(players[1]);
    return !mover;
}

/* One game from `start`. Each step is drawn at a glance. Returns 1 if the player to move wins. */
int mover_wins(Weights *weights, const State *start, uint64_t seed) {
    Player *p = new_player(weights, scrambled(seed));
    State s = *start;
    int16_t steps[MOST_STEPS];
    float logits[MOST_STEPS];
    Value value;
    int mover = 0;
    for (int count; (count = glance(p, &s, steps, logits, &value)); mover ^= !s.midway)
        take_step(&s, drawn_step(p, count, steps, logits, LEVEL_FOUR));
    free(p);
    return !mover;
}

/* The network's outputs, for comparing with those of the package. */
void look_at(Weights *weights, const State *s, Outputs *outputs) {
    Pass *pass = zeroed(sizeof *pass);
    find_groups(s, &pass->groups), forwards(weights, s, pass);
    *outputs = pass->outputs;
    free(pass);
}

void step_on(State *s, int step) { take_step(s, step); }

void add_neighbours(int side, int room, int target, int space, int other) {
    Board *board = BOARDS + side;
    board->room = room, board->target = target, board->near[space][board->degree[space]++] = other;
}

const int EXAMPLE_BYTES = sizeof(Example), WEIGHT_BYTES = sizeof(Weights), MOST_EXAMPLES = LONGEST_GAME, LOSS_COUNT = LOSSES;
