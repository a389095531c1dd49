/* Where games of self-play begin. The engine will judge beginners' games and composed positions, so it meets those too. */

static int below(Player *p, int limit) { return uniform(p) * limit; }

static State empty_board(int side) {
    State s = {side, BOARDS[side].target, BOARDS[side].target};
    memset(s.cells, EMPTY, sizeof s.cells);
    return s;
}

/* Plays about `length` steps at a glance, as two players who may be of unlike skill. */
static void play_carelessly(Player *p, State *s, int length, float vagueness, float other_vagueness) {
    int16_t steps[MOST_STEPS];
    float logits[MOST_STEPS], swap;
    Value value;
    for (int count; (length-- > 0 || s->midway) && (count = glance(p, s, steps, logits, &value));) {
        take_step(s, drawn_step(p, count, steps, logits, vagueness));
        if (!s->midway) swap = vagueness, vagueness = other_vagueness, other_vagueness = swap;
    }
}

/* Puts down a bloom round a few eyes of one or more spaces, and often a fence of enemy stones round that. */
static void plant(Player *p, State *s) {
    enum { OUTSIDE, EYE, WALL };
    const Board *board = BOARDS + s->side;
    uint8_t part[MOST_SPACES] = {0};
    int colour = below(p, 4), space = below(p, board->room);
    float scatter = uniform(p) < 0.5f ? 0.15f : 0.8f; /* how often the next space is not a neighbour */
    for (int eyes = 1 + below(p, scatter < 0.5f ? 11 : 6); eyes; eyes--) {
        part[space] = EYE;
        for (int hops = uniform(p) < scatter ? 2 + below(p, 3) : 1; hops; hops--) space = board->near[space][below(p, board->degree[space])];
    }
    float flaws = uniform(p) < 0.5f ? 0 : 0.2f * uniform(p), fenced = uniform(p) < 0.7f ? 1.02f - powf(uniform(p), 3) : 0;
    float intruders = uniform(p) < 0.5f ? 0 : 0.6f * uniform(p); /* how much of the eyes the attacker has filled */
    int fence = (colour ^ 2) ^ below(p, 2);
    for (int i = 0; i < board->room; i++)
        EACH_NEIGHBOUR(board, i, other) if (part[i] == EYE && part[other] == OUTSIDE) part[other] = WALL;
    for (int i = 0; i < board->room; i++) {
        int is_beside = 0;
        EACH_NEIGHBOUR(board, i, other) is_beside |= part[other] == WALL;
        if (part[i] == EYE) s->cells[i] = uniform(p) < intruders ? (colour ^ 2) ^ below(p, 2) : uniform(p) < flaws ? below(p, 4) : EMPTY;
        else if (part[i] == WALL) s->cells[i] = uniform(p) >= flaws ? colour : below(p, 2) ? EMPTY : colour ^ 1;
        else if (is_beside && s->cells[i] == EMPTY && uniform(p) < fenced) s->cells[i] = fence ^= uniform(p) < flaws;
    }
    put_larger_first(s, 0), put_larger_first(s, 2);
}

/* Plays on with no target until the board is crowded, as it is in most fights over a sacrifice. */
static void crowd(Player *p, State *s) {
    int room = BOARDS[s->side].room, target = BOARDS[s->side].target, left_empty = (0.2f + 0.3f * uniform(p)) * room;
    float vagueness = 0.7f + 1.5f * uniform(p);
    for (int turns = 0; turns < room && count_of(s, EMPTY) > left_empty; turns++)
        s->my_need = s->their_need = 2 * target, play_carelessly(p, s, 1, vagueness, vagueness);
    s->my_need = s->their_need = 3 + below(p, target);
}

/* Moves the score until the game is open, since one that is decided teaches little. */
static void even_out(Player *p, State *s) {
    int target = BOARDS[s->side].target, low = -2 * target, high = 2 * target, middle = fmaxf(2, (s->my_need + s->their_need) / 2);
    float wanted = 1.4f * uniform(p) - 0.7f;
    while (high - low > 1) {
        int lead = (low + high) / 2;
        s->my_need = fmaxf(1, middle - lead / 2), s->their_need = fmaxf(1, middle + lead - lead / 2);
        *(opinion_of(p, s).value.edge > wanted ? &high : &low) = lead;
    }
}

static State starting_state(Player *p, int side) {
    State s = empty_board(side);
    int room = BOARDS[side].room, target = s.my_need;
    float kind = uniform(p);
    if (kind < 0.2f) return play_carelessly(p, &s, below(p, 8), 2, 2), s;
    if (uniform(p) < 0.3f) s.my_need = s.their_need = 1 + below(p, 2 * target);
    if (kind < 0.45f) crowd(p, &s);
    else if (kind < 0.67f) play_carelessly(p, &s, below(p, 1.3f * room), 0.7f + 3 * powf(uniform(p), 2), 0.7f + 3 * powf(uniform(p), 2));
    else if (kind < 0.74f) play_carelessly(p, &s, powf(uniform(p), 2) * 0.7f * room, 100, 100);
    else {
        play_carelessly(p, &s, powf(uniform(p), 3) * 0.6f * room, 2, 2);
        for (int blooms = 1 + below(p, 1 + room / 40); blooms; blooms--) plant(p, &s);
    }
    if (uniform(p) < 0.8f) even_out(p, &s);
    return s;
}
