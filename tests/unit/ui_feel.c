/* What a clear, a high stack and a ghost look and sound like. */
#include "support/window.h"

#include "format/input_text.h"
#include "ui/view/effects.h"
#include "ui/view/look.h"

#include <math.h>

#define ROW "#########.\n"
#define QUAD ROW ROW ROW ROW
#define INTO_THE_WELL "cw right right right right drop "

typedef struct {
    Effects effects;
    char sounds[512]; /* those that the scripts played, each with its pitch */
} Heard;

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Heard *heard = context;
    size_t used = strlen(heard->sounds);
    effects_hear(&heard->effects, app, hook, game, event);
    if (hook == ON_SOUND)
        snprintf(heard->sounds + used, sizeof heard->sounds - used, "%s %d, ", event->text,
                 (int)event->number);
}

static const Heard *play(const char *stack, const char *board, const char *inputs)
{
    static Heard heard;
    Fault fault;
    Tape tape = {0};
    heard = (Heard){0};
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack}, &fault);
    Game *game = ruleset_start(
        ruleset, &(Setup){.board = board, .queue = "IIIII", .watcher = {hear, &heard}}, &fault);
    assert_true(tape_parse(&tape, NULL, "inputs", inputs, &fault));
    for (size_t cursor = 0; game->tick < tape.length;)
        assert_true(tape_step(&tape, &cursor, game));
    tape_clear(&tape);
    ruleset_end(game);
    ruleset_free(ruleset);
    return &heard;
}

static const char *texts(const Calls *calls)
{
    static char text[CALLS_MAX * 100];
    char *end = text;
    *end = '\0';
    for (int i = 0; i < calls->count; i++)
        end = stpcpy(stpcpy(end, i ? ", " : ""), calls->list[i].text);
    return text;
}

static void test_a_back_to_back_quad_that_empties_the_board_is_called_out_whole(void **state)
{
    const Heard *heard = play("guideline+versus", QUAD QUAD, INTO_THE_WELL INTO_THE_WELL);
    assert_contains(texts(&heard->effects.calls),
                    "Perfect clear, Quad, Back-to-back, Combo 1, Attack ");
    assert_contains(heard->sounds, "combo 0, streak 0, perfect 0, attack ");
}

static void test_the_best_call_outlasts_a_crowd_and_lesser_ones_that_follow(void **state)
{
    Calls calls = {0};
    for (int i = 0; i < 2 * CALLS_MAX; i++)
        calls_add(&calls, 1, "usual", RANK_USUAL);
    calls_add(&calls, 1, "best", RANK_GREAT);
    calls_add(&calls, 1, "detail", RANK_DETAIL);
    assert_string_equal(calls.list[0].text, "best");
    calls_add(&calls, 2, "later", RANK_USUAL);
    assert_string_equal(texts(&calls), "best, later");
    calls_add(&calls, 3, "as good", RANK_GREAT);
    assert_string_equal(texts(&calls), "as good");
}

static void test_feedback_grows_with_the_clear_unless_motion_is_reduced(void **state)
{
    assert_int_equal(play("guideline", ROW, INTO_THE_WELL)->effects.power, 1);
    assert_int_equal(play("guideline", ROW ROW ROW, INTO_THE_WELL)->effects.power, 3);
    assert_int_equal(play("default", QUAD, "cw right right right right right drop")->effects.power,
                     4);
    assert_int_equal(play("guideline", QUAD, INTO_THE_WELL)->effects.power, 6);
    app->settings.reduced_motion = true;
    const Effects *still = &play("guideline", QUAD, INTO_THE_WELL)->effects;
    assert_true(still->power == 0 && still->next == 0);
    assert_string_equal(texts(&still->calls), "Perfect clear, Quad");
}

static void test_a_combo_climbs_a_scale_once_whoever_counts_it(void **state)
{
    static const char *const stacks[] = {"guideline", "guideline+versus", "default+versus"};
    for (size_t i = 0; i < SDL_arraysize(stacks); i++) {
        const Heard *heard =
            play(stacks[i], "###....###\n###....###\n###....###\n###....###\n#.########",
                 "drop drop drop drop");
        char notes[64] = "";
        for (const char *at = heard->sounds; (at = strstr(at, "combo ")); at++)
            strncat(notes, at + strlen("combo"), 2);
        assert_string_equal(notes, " 0 2 4");
    }
}

/* ---- On the screen */

static void open_on(const char *stack, const char *board, const char *set)
{
    Fault fault;
    const char *sets[] = {"countdown=0", set, NULL};
    Launch launch = {.recipe = {stack, .sets = sets}, .setup = {.board = board, .queue = "JJ"}};
    assert_true(play_open(app, &launch, &fault));
    window_wait(0.05);
}

static Box cell_at(int x, int y)
{
    return layout_cell(&window_screen()->scene.layouts[0], x, y);
}

static int redness_at_the_top(const char *stack, int rows, const char *set)
{
    char board[256] = "";
    for (char *end = board; rows > 0; rows--)
        end = stpcpy(end, "#.........\n");
    open_on(stack, board, set);
    Color color = window_pixel(cell_at(9, 19));
    return (int)(color >> 16) - (int)(color & 0xFF);
}

static void test_the_well_reddens_as_a_stack_that_can_be_seen_nears_the_top(void **state)
{
    assert_true(redness_at_the_top("default", 15, NULL) < 0);
    int near = redness_at_the_top("default", 16, NULL);
    assert_true(near > 0 && redness_at_the_top("default", 19, NULL) > near);
    window_write("data/mino/calm.lua",
                 "return { on = { draw = function(_, pen) pen:hide 'danger' end } }");
    window_write("data/mino/unseen.lua", "return { style = function() return nil, 0 end }");
    assert_true(redness_at_the_top("default+calm", 19, NULL) < 0);
    assert_true(redness_at_the_top("default+unseen", 19, NULL) < 0);
    app->settings.warning = false;
    assert_true(redness_at_the_top("default", 19, NULL) < 0);
}

static void test_the_ghost_and_the_grid_follow_their_settings(void **state)
{
    float ghosts[3], lines[3];
    for (int i = 0; i < 3; i++) {
        app->settings.ghost = app->settings.grid = 50 * i;
        open_on("default", NULL, NULL);
        Color board = window_game()->rules->theme.board;
        Box cell = cell_at(1, 5);
        ghosts[i] = color_contrast(window_pixel(cell_at(window_column(), 1)), board);
        lines[i] = color_contrast(window_pixel((Box){cell.x - 1, cell.y, 0, cell.h}), board);
    }
    assert_true(ghosts[0] == 1 && ghosts[1] > 1 && ghosts[2] > ghosts[1]);
    assert_true(lines[0] == 1 && lines[1] > 1 && lines[2] > lines[1]);
}

/* WCAG asks 3 to 1 of a shape. At the usual strength the outline is 70% opaque. */
static void test_the_ghost_of_any_colour_stands_out_on_dark_and_light_boards(void **state)
{
    static const Color boards[] = {0x000000, 0x0A0C12, 0x9BBC0F, 0xFFFFFF};
    for (size_t i = 0; i < SDL_arraysize(boards); i++) {
        for (Color rgb = 0; rgb < 64; rgb++) {
            Color color = 0x55 * ((rgb >> 4) << 16 | (rgb >> 2 & 3) << 8 | (rgb & 3));
            Color seen = color_mix(boards[i], ghost_color(color, boards[i]), 0.7F);
            assert_true(color_contrast(seen, boards[i]) >= 3);
        }
    }
}

/* ---- In the ear */

enum { SLICE = 1920, SLICES = 12, SEMITONES = 64, LOWEST = -30 };

/* The strength of each semitone in each 40 ms, scaled to a length of 1. */
static void analyse(Sound sound, int pitch, float spectrum[SLICES * SEMITONES])
{
    static float samples[SLICES * SLICE];
    float sum = 0;
    memset(samples, 0, sizeof samples);
    sound_render(sound, pitch, samples, SDL_arraysize(samples));
    for (int i = 0; i < SLICES * SEMITONES; i++) { /* Goertzel's filter */
        double turn = 2 * cos(2 * M_PI * 440 * exp2((LOWEST + i % SEMITONES) / 12.0) / SAMPLE_RATE);
        double last = 0, before = 0;
        for (int n = 0; n < SLICE; n++) {
            double next = samples[i / SEMITONES * SLICE + n] + turn * last - before;
            before = last;
            last = next;
        }
        spectrum[i] = (float)sqrt(fmax(0, last * last + before * before - turn * last * before));
        sum += spectrum[i] * spectrum[i];
    }
    assert_true(sum > 1);
    for (int i = 0; i < SLICES * SEMITONES; i++)
        spectrum[i] /= sqrtf(sum);
}

static void test_no_two_sounds_are_alike(void **state)
{
    static float spectra[SOUND_COUNT][SLICES * SEMITONES];
    for (Sound one = 0; one < SOUND_COUNT; one++) {
        analyse(one, 0, spectra[one]);
        for (Sound other = 0; other < one; other++) {
            float likeness = 0;
            for (int i = 0; i < SLICES * SEMITONES; i++)
                likeness += spectra[one][i] * spectra[other][i];
            if (likeness > 0.85F)
                fail_msg("sounds %d and %d are %.2f alike", other, one, likeness);
        }
    }
}

static void test_the_combo_sounds_at_the_pitch_that_is_asked(void **state)
{
    float spectrum[SLICES * SEMITONES];
    for (int pitch = 0; pitch <= 24; pitch += 4) {
        int peak = 0;
        analyse(sound_named("combo"), pitch, spectrum);
        for (int i = 0; i < SLICES * SEMITONES; i++)
            peak = spectrum[i] > spectrum[peak] ? i : peak;
        assert_int_equal(LOWEST + peak % SEMITONES, 3 + pitch); /* from the C above A 440 */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_a_back_to_back_quad_that_empties_the_board_is_called_out_whole),
        cmocka_unit_test(test_the_best_call_outlasts_a_crowd_and_lesser_ones_that_follow),
        window_test(test_feedback_grows_with_the_clear_unless_motion_is_reduced),
        window_test(test_a_combo_climbs_a_scale_once_whoever_counts_it),
        window_test(test_the_well_reddens_as_a_stack_that_can_be_seen_nears_the_top),
        window_test(test_the_ghost_and_the_grid_follow_their_settings),
        cmocka_unit_test(test_the_ghost_of_any_colour_stands_out_on_dark_and_light_boards),
        cmocka_unit_test(test_no_two_sounds_are_alike),
        cmocka_unit_test(test_the_combo_sounds_at_the_pitch_that_is_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
