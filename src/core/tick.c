/* The tick, and the one loop in which every consequence is drawn. */
#include "core/tick.h"
#include "core/edit.h"

#include <string.h>

static void tell_level(Game *game)
{
    Event event = {.number = game->pending.level};
    game->pending.level = game->level;
    game->pending.retime = true;
    tick_tell(game, ON_LEVEL, &event);
}

static void end_game(Game *game)
{
    game->phase = PHASE_OVER;
    tick_tell(game, ON_OVER, &(Event){0});
}

/* After a write to the board, the live piece rises to the nearest place where it fits. */
void tick_make_room(Game *game)
{
    bool crowded = game->pending.spilled;
    game->pending.board = game->pending.spilled = false;
    if (game_piece(game)) {
        int rise = 0;
        while (rise <= game->board.ceiling &&
               !piece_fits(game->rules, &game->board, &game->piece, 0, rise))
            rise++;
        if (rise > game->board.ceiling)
            crowded = true;
        else if (rise > 0)
            piece_move(&game->piece, 0, rise);
        tick_touch(game);
    }
    if (crowded)
        tick_top_out(game, DANGER_PUSH);
}

/* False if the piece has nothing pending. */
static bool follow_up_piece(Game *game)
{
    if (game->pending.lock) {
        tick_lock(game, true);
    } else if (game->pending.moved) {
        game->pending.moved = false;
        tick_motion(game, game->pending.fell ? MOTION_FALL : MOTION_SHIFT, CAUSE_SCRIPT);
    } else if (game->resting != game->pending.resting) {
        game->pending.resting = game->resting;
        tick_motion(game, game->resting ? MOTION_LAND : MOTION_LIFT, CAUSE_NONE);
    } else if (game->gravity.ticks == 0 && !game->resting && !game->pending.hover) {
        tick_fall(game, BOARD_MAX_ROWS, CAUSE_GRAVITY);
    } else if (game->pending.gravity) {
        game->pending.gravity = false;
        tick_gravity(game);
    } else {
        return false;
    }
    return true;
}

static bool follow_up_act(Game *game)
{
    if (game->pending.act_count == 0)
        return false;
    uint8_t *acts = game->pending.acts;
    Action action = acts[0];
    memmove(acts, acts + 1, (size_t)--game->pending.act_count);
    tick_act(game, action, game_piece(game));
    return true;
}

/* Only hooks can keep this loop going, and they have a budget. */
void tick_follow_up(Game *game)
{
    while (game_running(game)) {
        if (game->level != game->pending.level)
            tell_level(game);
        else if (game->pending.finish)
            end_game(game);
        else if (game->pending.board)
            tick_make_room(game);
        else if (game->pending.retime)
            tick_retime(game);
        else if (game->phase == PHASE_CLEARING && !game->wake)
            tick_end_clear(game);
        else if (game->phase == PHASE_ENTRY && !game->wake)
            tick_spawn(game);
        else if (!(game_piece(game) && follow_up_piece(game)) && !follow_up_act(game))
            return;
    }
}

static void place(Game *game, const Piece *piece)
{
    if (!game_piece(game) || !rules_have_kind(game->rules, piece->kind) ||
        piece->orientation >= ORIENTATIONS)
        return;
    bool unmoved = memcmp(piece, &game->piece, sizeof *piece) == 0;
    if (!unmoved && !piece_fits(game->rules, &game->board, piece, 0, 0))
        return;
    game->piece = *piece;
    tick_lock(game, false);
}

static void paint(Game *game, Point at, int kind)
{
    if (kind == NO_KIND) {
        game_set_cell(game, at.x, at.y, NULL);
    } else if (kind == GARBAGE || rules_have_kind(game->rules, kind)) {
        Cell cell = rules_cell(game->rules, kind);
        cell.tick = (uint32_t)game->tick;
        game_set_cell(game, at.x, at.y, &cell);
    }
}

static void choose_next(Game *game, int kind)
{
    if (!rules_have_kind(game->rules, kind))
        return;
    tick_deal(game, 1);
    if (game->queue.count == 0)
        game_enqueue(game, kind);
    game_replace_next(game, 0, kind);
}

/* The key that an input presses or releases, as a set; empty if it is no key of these rules. */
static Actions key_of(const Game *game, const Input *input)
{
    bool is_key = input->type == INPUT_PRESS || input->type == INPUT_RELEASE;
    return is_key && (unsigned)input->action < ACTIONS_MAX
               ? game->rules->actions & 1U << input->action
               : 0;
}

static Actions held_after(Actions held, const Input *input, Actions key)
{
    return input->type == INPUT_PRESS ? held | key : held & ~key;
}

static Stage stage_of(const Rules *rules, const Input *input)
{
    if (input->type != INPUT_PRESS)
        return STAGE_KEYS;
    Action action = input->action;
    bool shifts = action == ACTION_LEFT || action == ACTION_RIGHT;
    bool turns = action == ACTION_CW || action == ACTION_CCW || action == ACTION_FLIP;
    for (int i = 0; i < rules->stage_count; i++)
        if ((shifts && rules->order[i] == STAGE_SHIFT) || (turns && rules->order[i] == STAGE_TURN))
            return rules->order[i];
    return STAGE_KEYS;
}

static bool repeats(const Rules *rules)
{
    for (int i = 0; i < rules->stage_count; i++)
        if (rules->order[i] == STAGE_REPEAT)
            return true;
    return false;
}

/* Returns when a key came. Where its moment counts, auto-repeat first catches up with it, under the
 * keys held before. Any other key comes ahead of the tick's repeats, and charges from its end. */
static double reach_key(Game *game, const Input *input, Actions before)
{
    if (!input_moment(input, game->rules))
        return (double)game->tick;
    double now = (double)(game->tick - 1) + (double)input->moment / TICK_PARTS;
    Actions held = game->keys.held;
    game->keys.held = before;
    if (repeats(game->rules))
        tick_repeat_shift(game, now);
    game->keys.held = held;
    return now;
}

/* Takes one stage's inputs. Whatever the order of the stages, each input sees the keys that were
 * held when it arrived. */
static void take_inputs(Game *game, Stage stage, Actions held, const Input *inputs, size_t count)
{
    Actions at_end = game->keys.held;
    game->pending.hover = stage != STAGE_KEYS;
    for (const Input *input = inputs; input < inputs + count && game_running(game); input++) {
        Actions before = held, key = key_of(game, input);
        game->keys.held = held = held_after(held, input, key);
        if (stage_of(game->rules, input) != stage)
            continue;
        double now = key ? reach_key(game, input, before) : 0;
        if (!game_running(game))
            break;
        if (input->type == INPUT_PRESS && key)
            tick_press(game, input->action, at_end, now);
        else if (input->type == INPUT_RELEASE && before & key && game->policy->hooks[ON_RELEASE])
            tick_ask(game, ON_RELEASE, &(Event){.action = input->action});
        else if (input->type == INPUT_PLACE)
            place(game, &input->piece);
        else if (input->type == INPUT_PAINT)
            paint(game, input->at, input->kind);
        else if (input->type == INPUT_NEXT)
            choose_next(game, input->kind);
        tick_follow_up(game);
    }
    game->pending.hover = false;
    game->keys.held = at_end;
}

static void apply_gravity(Game *game)
{
    if (game->keys.dropping)
        tick_repeat_drop(game);
    if (!game_piece(game))
        return;
    bool counts = game->spawned != game->tick || game->rules->spawn.gravity == ENTRY_BEAT;
    if ((counts && tick_gravity(game)) || game->gravity.ticks == 0)
        tick_follow_up(game);
}

static void run_timers(Game *game)
{
    if (game_piece(game) && game->timer.state == TIMER_RUNNING && game->tick >= game->timer.due) {
        tick_lock(game, true);
        tick_follow_up(game);
    }
    if (game->wake && game->tick >= game->wake) {
        game->wake = 0;
        tick_follow_up(game);
    }
    if (game->alarm && game->tick >= game->alarm && game_running(game)) {
        game->alarm = 0;
        tick_ask(game, HOOK_ALARM, &(Event){0});
        tick_follow_up(game);
    }
    if (game->policy->hooks[ON_TICK] && game_running(game)) {
        tick_ask(game, ON_TICK, &(Event){0});
        tick_follow_up(game);
    }
}

static void run_stages(Game *game, const Input *inputs, size_t count)
{
    Actions held = game->keys.held;
    for (size_t i = 0; i < count; i++) {
        Actions key = key_of(game, &inputs[i]);
        game->keys.held = held_after(game->keys.held, &inputs[i], key);
        *(inputs[i].type == INPUT_PRESS ? &game->keys.went_down : &game->keys.went_up) |= key;
    }

    for (int i = 0; i < game->rules->stage_count; i++) {
        Stage stage = game->rules->order[i];
        if (stage == STAGE_GRAVITY)
            apply_gravity(game);
        else if (stage == STAGE_REPEAT && game->keys.held)
            tick_repeat_shift(game, (double)game->tick);
        else if (stage != STAGE_REPEAT && count > 0)
            take_inputs(game, stage, held, inputs, count);
    }
}

static void take_messages(Game *game, const Input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (inputs[i].type != INPUT_MESSAGE)
            continue;
        Event event = {.number = inputs[i].seat, .text = inputs[i].message};
        game->pending.late = !game_running(game);
        tick_tell(game, game->pending.late ? ON_LATE : ON_RECEIVE, &event);
        game->pending.late = false;
        tick_follow_up(game);
    }
}

bool game_step(Game *game, const Input *inputs, size_t count)
{
    if (!game_running(game)) {
        take_messages(game, inputs, count);
        return game->phase != PHASE_FAULT;
    }
    game->tick++;
    game->pending.dropped = 0;
    game->keys.went_down = game->keys.went_up = 0;
    take_messages(game, inputs, count);
    if (count > 0 || game->keys.held)
        run_stages(game, inputs, count);
    else
        apply_gravity(game); /* the one stage that needs no key */
    run_timers(game);
    return game->phase != PHASE_FAULT;
}

static int64_t earlier(int64_t tick, int64_t other)
{
    return other < tick ? other : tick;
}

void game_idle(Game *game, int64_t until)
{
    Speed gravity = game->gravity;
    bool grounded = game->pending.blocked >> CAUSE_GRAVITY & 1;
    if (!game_piece(game) || game->keys.held || game->keys.dropping ||
        game->policy->hooks[ON_TICK] || (gravity.ticks == 0 && !grounded))
        return;
    if (game->timer.state == TIMER_RUNNING)
        until = earlier(until, game->timer.due - 1);
    if (game->alarm)
        until = earlier(until, game->alarm - 1);
    if (gravity.ticks > 0 && gravity.rows > 0)
        until = earlier(until, game->tick + (gravity.ticks - 1 - game->fall_count) / gravity.rows);
    if (until <= game->tick || (gravity.ticks > 0 && game->fall_count >= gravity.ticks))
        return;
    if (gravity.ticks > 0)
        game->fall_count += (until - game->tick) * gravity.rows;
    game->tick = until;
    game->pending.dropped = 0;
    game->keys.went_down = game->keys.went_up = 0;
}
