/* Hands that err, and hands that are at work between pieces. */
#include "bot/hand.h"
#include "bot/player.h"
#include "core/digest.h"
#include "support/matches.h"

#include <math.h>

typedef struct {
    const char *stack, *sets[4], *queue;
    BotOptions options;
    int pieces, seat;
    uint64_t seed;
    int lose_every; /* of the ticks with inputs, one in so many goes on without them */
} Trial;

typedef struct {
    int64_t pieces, ticks, presses;
    int64_t least_gap, least_reaction; /* from a press, and from a lock, to the next press */
    int64_t early[ACTION_COUNT];       /* presses between pieces */
    int64_t turned, held;              /* pieces that appeared so */
    uint64_t digest;                   /* of the inputs */
} Record;

typedef struct {
    Record record;
    int64_t pressed, locked; /* the last tick of each */
} Observer;

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void observe_input(Observer *observer, const Game *game, const Input *input)
{
    Record *record = &observer->record;
    int64_t tick = game->tick + 1;
    record->digest = digest_number(digest_number(record->digest, (uint64_t)tick), input->action);
    if (input->type != INPUT_PRESS)
        return;
    if (record->presses++ > 0)
        record->least_gap = least(record->least_gap, tick - observer->pressed);
    record->least_reaction = least(record->least_reaction, tick - observer->locked);
    record->early[input->action] += !game_piece(game);
    observer->pressed = tick;
}

static void observe_step(Observer *observer, Game *game, const BotInputs *inputs)
{
    bool awaited = !game_piece(game);
    int64_t locked = game->locked;
    Actions down = game->keys.held;
    for (const Input *input = inputs->list; input < inputs->list + inputs->count; input++) {
        assert_int_equal(actions_have(down, input->action), input->type == INPUT_RELEASE);
        down ^= 1U << input->action;
        observe_input(observer, game, input);
    }
    assert_true(game_step(game, inputs->list, inputs->count));
    if (game->locked != locked)
        observer->locked = game->tick;
    if (awaited && game_piece(game)) {
        observer->record.turned += game->piece.orientation != 0;
        observer->record.held += !game->can_hold;
    }
}

static Record play_with(Bot *bot, const Ruleset *ruleset, const Trial *trial)
{
    Setup setup = {.seed = trial->seed, .seat = trial->seat, .queue = trial->queue};
    Game *game = ruleset_start(ruleset, &setup, &last_fault);
    assert_fine(game);
    bot_restart(bot);
    Observer observer = {.record = {.least_gap = INT64_MAX, .least_reaction = INT64_MAX}};
    for (int busy = 0; game_running(game) && game->locked < trial->pieces;) {
        BotInputs inputs;
        assert_fine(bot_play(bot, game, &inputs, &last_fault) == BOT_READY);
        if (inputs.count > 0 && trial->lose_every && ++busy % trial->lose_every == 0) {
            bot_withdraw(bot);
            inputs.count = 0;
        }
        observe_step(&observer, game, &inputs);
    }
    observer.record.pieces = game->locked;
    observer.record.ticks = game->tick;
    ruleset_end(game);
    return observer.record;
}

/* The same bot first plays a game from each seed below the trial's, from `first` on. */
static Record play_after(Trial trial, uint64_t first)
{
    Ruleset *ruleset =
        ruleset_load(&(Recipe){.stack = trial.stack, .sets = trial.sets}, &last_fault);
    assert_fine(ruleset);
    Bot *bot = bot_new(ruleset, &trial.options, &last_fault);
    assert_fine(bot);
    for (Trial earlier = trial; first < trial.seed; play_with(bot, ruleset, &earlier))
        earlier.seed = first++;
    Record record = play_with(bot, ruleset, &trial);
    bot_free(bot);
    ruleset_free(ruleset);
    return record;
}

static Record play(Trial trial)
{
    return play_after(trial, trial.seed);
}

/* A tick of a hand that taps one key again and again. True if it has inputs. */
static bool tap_on(Hand *hand, const Game *game, Action key)
{
    BotInputs inputs = {0};
    if (hand_ready(hand, game))
        hand_begin(hand, game, (Stroke){.key = key}, &inputs);
    else
        hand_go_on(hand, game, &inputs);
    return inputs.count > 0;
}

static void test_presses_keep_their_rate_and_vary_by_the_jitter(void **state)
{
    enum { PRESSES = 20000 };
    Game game = {.seed = 7, .seat = 1};
    Hand hand = hand_new(12, 3.6);
    double sum = 0, squares = 0, last = 0;
    for (int presses = 0; presses < PRESSES; game.tick++) {
        if (!tap_on(&hand, &game, ACTION_CW))
            continue;
        double gap = (double)game.tick - last;
        last = (double)game.tick;
        sum += gap;
        squares += gap * gap;
        presses++;
    }
    double mean = sum / PRESSES;
    assert_true(fabs(mean - 12) < 0.1);
    assert_true(fabs(sqrt(squares / PRESSES - mean * mean) - 3.6) < 0.15);
}

static void test_errors_come_from_the_seed_and_the_seat_alone(void **state)
{
    Trial trial = {.stack = "guideline", .sets = {"delays.entry=20"}, .queue = "IOTSZJLIOTSZJLIOT"};
    trial.options = (BotOptions){.hands = 6, .jitter = 0.05};
    trial.pieces = 8;
    trial.seed = 3;
    uint64_t digest = play(trial).digest;
    assert_true(play_after(trial, 1).digest == digest);
    trial.seat = 2;
    assert_true(play(trial).digest != digest);
    trial.seat = 1;
    trial.seed = 4;
    assert_true(play(trial).digest != digest);
}

static int64_t survival(const char *set, double jitter, int pieces)
{
    Trial trial = {.stack = "guideline+20g", .sets = {set}, .pieces = pieces};
    trial.options = (BotOptions){.hands = 5, .reaction = 0.25, .jitter = jitter};
    int64_t sum = 0;
    for (; trial.seed < 4; trial.seed++)
        sum += play(trial).pieces;
    return sum / 4;
}

static void test_survival_rises_with_the_lock_delay(void **state)
{
    assert_int_equal(survival("lock.delay=17", 0, 150), 150);
    int64_t short_delay = survival("lock.delay=17", 0.06, 600);
    int64_t medium = survival("lock.delay=20", 0.06, 600);
    int64_t long_delay = survival("lock.delay=24", 0.06, 600);
    assert_true(3 * short_delay < 2 * medium && 3 * medium < 2 * long_delay);
}

/* For how many ticks a key stays down, over a thousand taps that are far apart. */
static int ticks_down(Action key, double jitter)
{
    Game game = {.seed = 7, .seat = 1};
    Hand hand = hand_new(100, jitter);
    int ticks = 0;
    for (; game.tick < 100000; game.tick++) {
        tap_on(&hand, &game, key);
        ticks += hand.down != 0;
    }
    return ticks;
}

static void test_a_tap_of_a_side_ends_late(void **state)
{
    assert_in_range(ticks_down(ACTION_LEFT, 3.6), 2800, 3500); /* the mean lateness is 3.13 */
    assert_int_equal(ticks_down(ACTION_LEFT, 0), 0);
    assert_int_equal(ticks_down(ACTION_CW, 3.6), 0);
}

static void test_a_charged_repeat_outruns_gravity(void **state)
{
    Trial trial = {.stack = "nes", .sets = {"level=19"}, .options.hands = 6, .pieces = 120};
    Record record = play(trial);
    assert_int_equal(record.pieces, 120);
    assert_true(record.early[ACTION_LEFT] > 10 && record.early[ACTION_RIGHT] > 10);
    assert_int_equal(record.least_gap, 10);
}

static Trial with_entry_delay(const char *set)
{
    return (Trial){.stack = "guideline+20g",
                   .sets = {"delays.entry=40", set},
                   .options = {.hands = 6, .reaction = 0.2},
                   .pieces = 60};
}

static void test_turns_and_holds_are_made_on_entry_where_the_rules_have_them(void **state)
{
    Record plain = play(with_entry_delay(NULL));
    assert_int_equal(plain.early[ACTION_CW] + plain.early[ACTION_CCW], 0);
    assert_int_equal(plain.early[ACTION_HOLD], 0);

    Record initial = play(with_entry_delay("spawn={turn=true,hold=true}"));
    assert_true(initial.turned > 10 && initial.held > 10);
    assert_true(initial.pieces == 60 && initial.ticks < plain.ticks);
    assert_int_equal(initial.least_gap, 10);
    assert_int_equal(initial.least_reaction, 12);
}

static void test_an_unseen_piece_is_not_prepared_for(void **state)
{
    Record record = play(with_entry_delay("preview=0"));
    for (Action key = 0; key < ACTION_COUNT; key++)
        assert_int_equal(record.early[key], 0);
    assert_int_equal(record.pieces, 60);
}

static void test_an_empty_hold_is_used_with_a_preview_of_one(void **state)
{
    Trial trial = with_entry_delay("preview=1");
    trial.sets[2] = "spawn.hold=true";
    trial.queue = "IO";
    assert_true(play(trial).held > 10);
}

typedef struct {
    Chooser chooser;
    int count;
    int kind, next; /* of the last that it was asked about */
} Counter;

/* Prefers the lowest. */
static BotStatus count_and_rate(Chooser *chooser, Game *game, Choices *choices, Fault *fault)
{
    (void)fault;
    Counter *counter = (Counter *)chooser;
    *counter = (Counter){*chooser, counter->count + 1, game->piece.kind, game_next(game, 0)};
    for (int i = 0; i < choices->count; i++)
        choices->values[i] = -choices->list[i].y;
    return BOT_READY;
}

static void keep(Chooser *chooser)
{
    (void)chooser;
}

static void test_a_piece_is_rated_once_and_by_what_can_be_seen(void **state)
{
    Ruleset *ruleset = load_stack("tgm", NULL);
    Game *game = ruleset_start(ruleset, &(Setup){.seed = 1}, &last_fault);
    Counter counter = {.chooser = {.rate = count_and_rate, .free = keep}};
    Survey survey;
    assert_true(game && survey_init(&survey, ruleset, MOVES_DROP, &counter.chooser));
    Player *player = player_new(&survey, &(BotOptions){.hands = 6, .jitter = 0.06});
    while (game->locked < 10) {
        BotInputs inputs = {0};
        int before = counter.count;
        assert_fine(player_play(player, game, &inputs, &last_fault) == BOT_READY);
        if (counter.count > before && game->locked > 0) {
            assert_null(game_piece(game));
            assert_int_equal(counter.kind, game_next(game, 0));
            assert_int_equal(counter.next, NO_KIND);
        }
        assert_true(game_step(game, inputs.list, inputs.count) && game_running(game));
    }
    assert_int_equal(counter.count, 10);
    player_free(player);
    survey_clear(&survey);
    ruleset_end(game);
    ruleset_free(ruleset);
}

/* observe_step fails if a key that is down is pressed, or one that is up is released. */
static void test_withdrawn_inputs_leave_no_key_astray(void **state)
{
    Trial trial = with_entry_delay("spawn={turn=true,hold=true}");
    trial.stack = "guideline";
    for (trial.lose_every = 3; trial.lose_every < 7; trial.lose_every++) {
        trial.options.jitter = trial.lose_every % 2 * 0.04;
        assert_int_equal(play(trial).pieces, 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_presses_keep_their_rate_and_vary_by_the_jitter),
        cmocka_unit_test(test_errors_come_from_the_seed_and_the_seat_alone),
        cmocka_unit_test(test_survival_rises_with_the_lock_delay),
        cmocka_unit_test(test_a_tap_of_a_side_ends_late),
        cmocka_unit_test(test_a_charged_repeat_outruns_gravity),
        cmocka_unit_test(test_turns_and_holds_are_made_on_entry_where_the_rules_have_them),
        cmocka_unit_test(test_an_unseen_piece_is_not_prepared_for),
        cmocka_unit_test(test_an_empty_hold_is_used_with_a_preview_of_one),
        cmocka_unit_test(test_a_piece_is_rated_once_and_by_what_can_be_seen),
        cmocka_unit_test(test_withdrawn_inputs_leave_no_key_astray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
