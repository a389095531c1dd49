/* A short search that improves on the network's suggestions: Gumbel search (Danihelka and others, 2022).
 *
 * At the root a few steps are drawn, and the worse half is dropped until one is left. Below it, the search is the usual one.
 */

enum { BREADTH = 12, ROOT_BREADTH = 8, HALVINGS = 3, MOST_LINES = 240, REMEMBERED = 2048 };
static const float MARGIN_SHARE = 0.25f, WIDEST_MARGIN = 2.5f, SOFTENING = 1.3f;

/* From the mover's side. Both parts change sign with the side. */
typedef struct {
    float edge, margin; /* the edge is twice the chance of winning, less one */
} Value;

typedef struct {
    uint64_t key;
    Value value;
    int count; /* none if the game is as good as over */
    int16_t step[BREADTH];
    float prior[BREADTH];
} Opinion;

typedef struct Node {
    State state;
    Opinion opinion;
    struct Node *child[BREADTH];
    int visits[BREADTH];
    Value total[BREADTH];
} Node;

typedef struct {
    Pass pass;
    Weights *weights;
    uint64_t luck;
    Opinion memory[REMEMBERED]; /* one step's search meets much that the last one did */
    Node nodes[MOST_LINES + 1];
    int used;
} Player;

static void *zeroed(size_t size) { return memset(aligned_alloc(64, (size + 63) / 64 * 64), 0, size); }

static Player *new_player(Weights *weights, uint64_t seed) {
    Player *p = zeroed(sizeof *p);
    p->weights = weights, p->luck = seed, prepare_to_play(&p->pass, weights);
    return p;
}

static uint64_t scrambled(uint64_t z) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static float uniform(Player *p) { return ((scrambled(p->luck += 0x9e3779b97f4a7c15) >> 41) + 0.5f) / (1 << 23); }

static float gumbel(Player *p) { return -logf(-logf(uniform(p))); }

static float worth(Value value) { return (1 - MARGIN_SHARE) * value.edge + MARGIN_SHARE * value.margin; }

static Value scaled(Value value, float scale) { return (Value){scale * value.edge, scale * value.margin}; }

static Value plus(Value a, Value b) { return (Value){a.edge + b.edge, a.margin + b.margin}; }

/* The margin is the final lead, in thirds of the board. Stones captured beyond the target count, as on the track. */
static Value victory(const State *s, const Groups *groups) {
    int filled[2], beyond = fmaxf(0, winning_capture(s, groups, filled) - s->my_need);
    return (Value){1, fminf(WIDEST_MARGIN, 3.f * (s->their_need + beyond) / BOARDS[s->side].room)};
}

static int is_decided(Player *p, const State *s, int *filled) {
    find_groups(s, &p->pass.groups);
    return winning_capture(s, &p->pass.groups, filled) || (!s->midway && !count_of(s, EMPTY));
}

/* One look at a state. Returns how many steps are legal, or 0 if the mover has a win in one. */
static int glance(Player *p, const State *s, int16_t *steps, float *logits, Value *value) {
    int filled[2];
    if (is_decided(p, s, filled)) return *value = victory(s, &p->pass.groups), 0;
    forwards(p->weights, s, &p->pass);
    const Outputs *outputs = &p->pass.outputs;
    int count = legal_steps(s, steps);
    for (int i = 0; i < count; i++) logits[i] = logit_of_step(outputs, BOARDS[s->side].room, steps[i]);
    *value = (Value){2 * chance_from(outputs->verdict[WIN]) - 1, fmaxf(-WIDEST_MARGIN, fminf(outputs->verdict[MARGIN], WIDEST_MARGIN))};
    return count;
}

static void keep_if_among_best(Opinion *o, int most, int step, float key) {
    if (o->count == most && key <= o->prior[most - 1]) return;
    int i = o->count < most ? o->count++ : most - 1;
    for (; i && o->prior[i - 1] < key; i--) o->prior[i] = o->prior[i - 1], o->step[i] = o->step[i - 1];
    o->prior[i] = key, o->step[i] = step;
}

static Opinion opinion_of(Player *p, const State *s) {
    uint64_t key = 0, word;
    for (size_t at = 0; at < offsetof(State, cells) + BOARDS[s->side].room; at += 8)
        memcpy(&word, (const char *)s + at, 8), key = scrambled(key + word);
    Opinion *o = p->memory + key % REMEMBERED;
    if (o->key == key) return *o;
    int16_t steps[MOST_STEPS];
    float logits[MOST_STEPS];
    *o = (Opinion){key};
    for (int i = glance(p, s, steps, logits, &o->value) - 1; i >= 0; i--) keep_if_among_best(o, BREADTH, steps[i], logits[i]);
    share_out(o->prior, o->count, SOFTENING);
    return *o;
}

static float mean_worth(const Node *n, int i) { return worth(n->total[i]) / n->visits[i]; }

static int most_promising(const Node *n) {
    float visits = 1, total = worth(n->opinion.value), best = -1e9f;
    int choice = 0;
    for (int i = 0; i < n->opinion.count; i++) visits += n->visits[i], total += worth(n->total[i]);
    for (int i = 0; i < n->opinion.count; i++) {
        float mean = n->visits[i] ? mean_worth(n, i) : total / visits - 0.1f;
        float promise = mean + 0.8f * sqrtf(visits) * n->opinion.prior[i] / (1 + n->visits[i]);
        if (promise > best) best = promise, choice = i;
    }
    return choice;
}

/* Follows one line that begins with the node's step number `i`, and returns its value for the node's mover. */
static Value follow(Player *p, Node *n, int i) {
    Node *child = n->child[i];
    int is_new = !child;
    if (is_new) {
        *(child = n->child[i] = p->nodes + p->used++) = (Node){n->state};
        take_step(&child->state, n->opinion.step[i]);
        child->opinion = opinion_of(p, &child->state);
    }
    Value value = is_new || !child->opinion.count ? child->opinion.value : follow(p, child, most_promising(child));
    value = scaled(value, child->state.midway ? 1 : -1);
    n->visits[i]++, n->total[i] = plus(n->total[i], value);
    return value;
}

/* How many logits a unit of worth counts for: more when the steps are close, or quiet positions would teach nothing. */
static float trust(const Node *root) {
    float low = 1, high = -1;
    for (int i = 0; i < root->opinion.count; i++) low = fminf(low, mean_worth(root, i)), high = fmaxf(high, mean_worth(root, i));
    return fmaxf(20, 4.5f / fmaxf(high - low, 0.09f));
}

/* Takes what `glance` gave, and improves it: `logits` become shares and `value` that of the step which is returned. */
static int searched_step(Player *p, const State *s, int lines, int count, const int16_t *steps, float *logits, Value *value) {
    Node *root = p->nodes;
    *root = (Node){*s}, p->used = 1;
    for (int i = 0; i < count; i++) logits[i] /= SOFTENING, keep_if_among_best(&root->opinion, ROOT_BREADTH, i, logits[i] + gumbel(p));
    int drawn = root->opinion.count, number[ROOT_BREADTH];
    Opinion left = {.count = drawn};
    for (int i = 0; i < drawn; i++) number[i] = root->opinion.step[i], root->opinion.step[i] = steps[number[i]], left.step[i] = i;
    for (int most = ROOT_BREADTH / 2; most; most /= 2) {
        for (int line = 0; line < lines / HALVINGS; line++) follow(p, root, left.step[line % left.count]);
        Opinion better = {0};
        float scale = trust(root);
        for (int k = 0, i; k < left.count; k++)
            i = left.step[k], keep_if_among_best(&better, most, i, root->opinion.prior[i] + scale * mean_worth(root, i));
        left = better;
    }
    float priors[ROOT_BREADTH], tried = 0, scale = trust(root);
    for (int i = 0; i < drawn; i++) priors[i] = logits[number[i]];
    share_out(priors, drawn, 1);
    for (int i = 0; i < drawn; i++) tried += priors[i] * mean_worth(root, i);
    for (int i = 0; i < drawn; i++) logits[number[i]] += scale * (mean_worth(root, i) - tried);
    share_out(logits, count, 1);
    int best = left.step[0];
    *value = scaled(root->total[best], 1.f / root->visits[best]);
    return root->opinion.step[best];
}

static int drawn_step(Player *p, int count, const int16_t *steps, const float *logits, float vagueness) {
    Opinion best = {0};
    for (int i = 0; i < count; i++) keep_if_among_best(&best, 1, steps[i], logits[i] / vagueness + gumbel(p));
    return best.step[0];
}
