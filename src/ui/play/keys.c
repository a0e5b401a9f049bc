/* What keys, buttons and clicks do on the play screen. */
#include "format/fumen_game.h"
#include "ui/desktop.h"
#include "ui/pages/pages.h"
#include "ui/play/links.h"
#include "ui/play/private.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CLIPBOARD "the clipboard"
#define PASTE_TAKES _("Ctrl+V takes a fumen (v115@...), a Mino link, or rows such as ##..######.")

static void travel(Play *play, App *app, bool back)
{
    Fault fault;
    Match *match = play->sitting.match;
    if (!(back ? match_can_undo(match) : match_can_redo(match))) {
        app_say(app, back ? _("Nothing to undo") : _("Nothing to redo"));
        return;
    }
    bool fine = back ? match_undo(match, &fault) : match_redo(match, &fault);
    play_jumped(play, app);
    app_sound(app, SOUND_HOLD, back ? -5 : 2);
    if (!fine)
        workshop_fail(play->workshop, &fault);
}

static void copy_position(const Play *play, App *app)
{
    Fault fault;
    char *text = fumen_of_game(play_game(play), &fault);
    if (!text)
        app_warn(app, _("Not copied: %s"), fault.message);
    else if (!desktop_copy(text))
        app_warn(app, _("Not copied: %s"), SDL_GetError());
    else
        app_say(app, _("Copied the position as a fumen"));
    free(text);
}

/* A fumen's colours are read by the rules that it is for. */
static bool read_fumen(App *app, const Recipe *recipe, const char *text, char **board, char **queue,
                       Fault *fault)
{
    Ruleset *ruleset = app_load(app, NOBODY, *recipe, fault);
    bool read = ruleset && fumen_position(text, ruleset_rules(ruleset), board, queue, fault);
    ruleset_free(ruleset);
    return read;
}

/* Starts a game from a fumen or from board text. */
static bool open_position(App *app, Launch launch, const char *text, Fault *fault)
{
    char *board = NULL;
    char *queue = NULL;
    if (!text[strspn(text, " \t\r\n")])
        return fault_set(fault, _("the clipboard has no text. %s"), PASTE_TAKES);
    if (fumen_marked(text) && !read_fumen(app, &launch.recipe, text, &board, &queue, fault))
        return false;
    launch.setup.board = board ? board : text;
    launch.setup.board_name = CLIPBOARD;
    launch.setup.queue = queue;
    launch.level = 0;
    launch.waits = true;
    bool opened = play_open(app, &launch, fault);
    if (!opened && !board && strcmp(fault->file, CLIPBOARD) == 0)
        fault_set(fault, _("%s Read as rows, %s"), PASTE_TAKES, fault->message);
    free(board);
    free(queue);
    return opened;
}

void play_paste(App *app, Launch launch)
{
    Fault fault;
    char *text = SDL_GetClipboardText();
    if (!(text && share_marked(text) ? link_open(app, text, &fault)
                                     : open_position(app, launch, text ? text : "", &fault)))
        app_warn(app, _("Not pasted: %s"), fault.message);
    SDL_free(text);
}

void play_use_clipboard(const Play *play, App *app, bool paste)
{
    if (paste)
        play_paste(app, sitting_launch(&play->sitting));
    else
        copy_position(play, app);
}

static void open_menu(Play *play, App *app)
{
    play_pause(play, app->now);
    play_menu_open(play, app);
}

/* Ctrl makes a shortcut only for a player who does not play with it. */
static bool take_shortcut(Play *play, App *app, const Signal *signal)
{
    for (int code = SDL_SCANCODE_LCTRL; code <= SDL_SCANCODE_RGUI; code++) {
        bool modifier = code == SDL_SCANCODE_LCTRL || code == SDL_SCANCODE_RCTRL ||
                        code == SDL_SCANCODE_LGUI || code == SDL_SCANCODE_RGUI;
        if (modifier && devices_play_with(&app->devices, (Key){KEY_SCANCODE, code}))
            return false;
    }
    if (signal->symbol == SDLK_z || signal->symbol == SDLK_y)
        travel(play, app, signal->symbol == SDLK_z && !signal->shift);
    else if (signal->symbol == SDLK_c || signal->symbol == SDLK_v)
        play_use_clipboard(play, app, signal->symbol == SDLK_v);
    else
        return false;
    return true;
}

static bool take_command(Play *play, App *app, const Signal *signal)
{
    bool escape = signal->nav == NAV_BACK && signal->control == CONTROL_NONE;
    /* With four hands on the keys, a stray finger must not end the round. */
    bool crowded = play->sitting.lineup.people > 1 && play->state > PLAY_WAITING &&
                   play->state <= PLAY_ENDING && workshop_speed(play->workshop) > 0;
    if (signal->ctrl && !crowded && take_shortcut(play, app, signal))
        return true;
    if (signal->control == CONTROL_MENU || escape)
        open_menu(play, app);
    else if (crowded)
        return false;
    else if (signal->control == CONTROL_RESTART)
        play_restart(play, app);
    else if (signal->control == CONTROL_UNDO || signal->control == CONTROL_REDO)
        travel(play, app, signal->control == CONTROL_UNDO);
    else
        return false;
    return true;
}

static void answer_results(Play *play, App *app, const Signal *signal)
{
    if (list_signal(&play->results, app, signal) != NAV_CHOOSE)
        return;
    if (play->results.selected == RESULT_AGAIN)
        play_restart(play, app);
    else if (play->results.selected == RESULT_WATCH)
        replay_page_open(app, play->sitting.replay);
    else if (play->results.selected == RESULT_HOME)
        play_home_open(play, app);
    else if (play->results.selected == RESULT_RECORDS)
        records_page_open(app, match_ruleset(play->sitting.match, 0));
    else
        open_menu(play, app);
}

static bool offer_to_workshop(Play *play, App *app, const Signal *signal)
{
    int64_t jumps = match_jumps(play->sitting.match);
    int64_t tick = match_tick(play->sitting.match);
    if (!workshop_signal(play->workshop, play->sitting.match, signal))
        return false;
    if (match_jumps(play->sitting.match) != jumps)
        play_jumped(play, app);
    if (match_tick(play->sitting.match) > tick) {
        play->sitting.unsaved = true;
        lineup_forget(&play->sitting.lineup);
    }
    return true;
}

/* A break ends by itself, so the game's keys, which may still be flying, do not cut it short. */
static bool goes_on(const Play *play, const Signal *signal)
{
    bool action = signal->control < CONTROL_MENU;
    if (play->state == PLAY_BETWEEN && !isinf(play->until))
        return signal->nav == NAV_CHOOSE && !action;
    return (play->state == PLAY_WAITING || play->state == PLAY_BETWEEN) &&
           (action || signal->nav == NAV_CHOOSE);
}

void play_signal(Screen *screen, App *app, const Signal *signal)
{
    Play *play = (Play *)screen;
    bool action = signal->control < CONTROL_MENU;
    bool press = signal->type == SIGNAL_PRESS;
    bool click = signal->type == SIGNAL_CLICK;
    if (offer_to_workshop(play, app, signal))
        return;
    if (signal->type == SIGNAL_AWAY && play->sitting.lineup.people > 0)
        play_pause(play, signal->time);
    else if (signal->type == SIGNAL_RELEASE && action)
        play_send(play, signal->player, INPUT_RELEASE, (Action)signal->control, signal->time);
    else if (press && take_command(play, app, signal))
        return;
    else if (play->state == PLAY_RESULTS)
        answer_results(play, app, signal);
    else if (click)
        open_menu(play, app);
    else if (press && goes_on(play, signal))
        play_go(play, app);
    else if (press && play->state == PLAY_RUNNING && action)
        play_send(play, signal->player, INPUT_PRESS, (Action)signal->control, signal->time);
}
